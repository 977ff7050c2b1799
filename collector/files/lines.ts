import { DecodeStream } from 'encoding-sniffer';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf, UserError } from '../../support/errors.js';
import type { InputFile } from './inputs.js';

const MEGABYTE = 1 << 20;
/** Logs shrink 10 to 50 times, and a bomb about 1,000 times. */
const MAX_EXPANSION = 250;
const EXPANSION_CHECKED_FROM = 32 * MEGABYTE;
const GZIP_MAGIC = 0x1f8b;

export interface LineOptions {
  /** Of a file without a byte-order mark. */
  encoding?: string;
  maxLineMegabytes?: number;
  /** Told of each piece that is read, by its size before unpacking. */
  onBytes?: (bytes: number) => void;
}

async function* unpackedBytes(
  input: InputFile,
  onBytes: LineOptions['onBytes'],
): AsyncGenerator<Buffer, void> {
  const stream = input.open();
  const chunks = stream[Symbol.asyncIterator]() as AsyncIterableIterator<Buffer>;
  let packed = 0;
  try {
    let head = Buffer.alloc(0);
    while (head.length < 2) {
      const next = await chunks.next();
      if (next.done) break;
      head = Buffer.concat([head, next.value]);
    }
    async function* counted(): AsyncGenerator<Buffer, void> {
      for (const source of [[head], chunks]) {
        for await (const chunk of source) {
          packed += chunk.length;
          onBytes?.(chunk.length);
          yield chunk;
        }
      }
    }
    if (head.length < 2 || head.readUInt16BE() !== GZIP_MAGIC) return yield* counted();

    const gunzip = createGunzip({ chunkSize: 1 << 16 });
    let unpacked = 0;
    // An error reaches this loop through the last stream of the pipeline.
    for await (const chunk of pipeline(counted(), gunzip, () => {}) as AsyncIterable<Buffer>) {
      unpacked += chunk.length;
      if (
        unpacked > EXPANSION_CHECKED_FROM &&
        unpacked > MAX_EXPANSION * Math.min(packed, gunzip.bytesWritten)
      ) {
        throw new UserError(
          `${input.name} unpacks to over ${MAX_EXPANSION} times its size, as no real log does; if you trust it, unpack it first.`,
        );
      }
      yield chunk;
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      (error as NodeJS.ErrnoException).code?.startsWith('Z_')
        ? `${input.name} is a damaged gzip file (${messageOf(error)}); copy it again, or pipe what zcat can save of it to "-".`
        : `Cannot read ${input.name} (${messageOf(error)}).`,
    );
  } finally {
    stream.destroy();
  }
}

/** The lines of a plain or gzipped file, without their ends, many at a time. */
export async function* readLines(input: InputFile, options: LineOptions = {}): AsyncGenerator<string[]> {
  const { encoding = 'utf-8', maxLineMegabytes = 1 } = options;
  const texts = pipeline(
    Readable.from(unpackedBytes(input, options.onBytes), { objectMode: false }),
    new DecodeStream({ transportLayerEncodingLabel: encoding }),
    () => {},
  ) as AsyncIterable<string>;
  let unfinished = '';
  let endedInReturn = false;
  let count = 0;
  for await (const piece of texts) {
    const text: string = endedInReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
    endedInReturn = text.endsWith('\r');
    const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
    lines[0] = unfinished + lines[0];
    if (lines[0].length > maxLineMegabytes * MEGABYTE) {
      throw new UserError(
        `Line ${count + 1} of ${input.name} is longer than ${maxLineMegabytes} MB; check that this is the file you meant.`,
      );
    }
    unfinished = lines.pop()!;
    count += lines.length;
    if (lines.length > 0) yield lines;
  }
  if (unfinished) yield [unfinished];
}

/** The start of a line in quotes, safe to print in a terminal. */
export function excerpt(line: string, length = 160): string {
  const shown = line.slice(0, length).replaceAll('\t', ' ').replace(/\p{C}/gu, '?');
  return `"${shown}${line.length > length ? '…' : ''}"`;
}
