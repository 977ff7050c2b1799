import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf, UserError } from '../../support/errors.js';
import type { InputFile } from './inputs.js';

export const MEGABYTE = 1 << 20;
/** Logs shrink 10 to 50 times, and a bomb about 1,000 times. */
const MAX_EXPANSION = 250;
const EXPANSION_CHECKED_FROM = 32 * MEGABYTE;
const MAX_PADDING_GIGABYTES = 4;
const GZIP_MAGIC = 0x1f8b;

/** By their first bytes: files that hold a log, and the commands that print it. */
const CONTAINERS: [magic: RegExp, kind: string, command: string][] = [
  [/^28b52ffd|^5.2a4d18/, 'a zstd file', 'zstd -dc'],
  [/^425a683.(?:314159|177245)/, 'a bzip2 file', 'bzip2 -dc'],
  [/^fd377a585a00/, 'an xz file', 'xz -dc'],
  [/^04224d18/, 'an lz4 file', 'lz4 -dc'],
  [/^1f9d/, 'a compress (.Z) file', 'gzip -dc'],
  [/^377abcaf271c/, 'a 7z archive', '7z x -so'],
  [/^504b0304/, 'a zip archive, or a workbook that must be saved as CSV', 'unzip -p'],
  [/^.{514}7573746172(?:00|2020)/, 'a tar archive', 'tar -xOf'],
  [/^4c504b5348485248/, 'a systemd journal', 'journalctl --file'],
];
const MAGIC_BYTES = 264;

/** A file that another program has to open. */
export class Packed extends UserError {
  /** The same without the file's folder, for a report. */
  readonly notice: string;

  constructor(path: string, kind: string, command: string) {
    const advice = (name: string) =>
      `${name} is ${kind}; pipe it in, with - as the file: ${command} ${/^[\w./][\w./-]*$/.test(name) ? name : 'FILE'} | trailcast import - --dry-run`;
    super(advice(path));
    this.notice = `Passed over: ${advice(basename(path))}`;
  }
}

/** The same bytes, and enough of the first to tell what kind of file they are. */
async function peek(source: AsyncIterable<Buffer>): Promise<[Buffer, AsyncIterable<Buffer>]> {
  const chunks = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < MAGIC_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* all(): AsyncGenerator<Buffer, void> {
    yield head;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  return [head, all()];
}

/** A server that writes on after `copytruncate` leaves as many zero bytes in front as the old log had. */
async function* withoutPadding(chunks: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer, void> {
  let padding = 0;
  let isPadding = true;
  for await (const chunk of chunks) {
    isPadding &&= chunk.equals(Buffer.alloc(chunk.length));
    if (!isPadding) yield chunk;
    else if ((padding += chunk.length) > MAX_PADDING_GIGABYTES * 1024 * MEGABYTE) {
      throw new UserError(
        `${name} starts with over ${MAX_PADDING_GIGABYTES} GB of zero bytes; if a log follows, pipe it in through tr -d '\\0'.`,
      );
    }
  }
}

/** The content of a plain or gzipped file. `onBytes` is told of each piece by its size before unpacking. */
export async function* readBytes(
  input: InputFile,
  onBytes?: (bytes: number) => void,
): AsyncGenerator<Buffer, void> {
  const stream = input.open();
  async function* counted(): AsyncGenerator<Buffer, void> {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      onBytes?.(chunk.length);
      yield chunk;
    }
  }
  try {
    const [start, stored] = await peek(counted());
    const isGzip = start.length >= 2 && start.readUInt16BE() === GZIP_MAGIC;
    const gunzip = isGzip ? createGunzip({ chunkSize: 1 << 16 }) : undefined;
    // An error reaches the loop through the last stream of the pipeline.
    const [head, content] = await peek(gunzip ? pipeline(stored, gunzip, () => {}) : stored);
    const magic = head.toString('hex', 0, MAGIC_BYTES);
    const container = CONTAINERS.find(([pattern]) => pattern.test(magic));
    if (container) throw new Packed(input.name, container[1], container[2]);
    let unpacked = 0;
    for await (const chunk of withoutPadding(content, input.name)) {
      unpacked += chunk.length;
      if (gunzip && unpacked > Math.max(EXPANSION_CHECKED_FROM, MAX_EXPANSION * gunzip.bytesWritten)) {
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
