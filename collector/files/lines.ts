import { DecodeStream } from 'encoding-sniffer';
import { pipeline, Readable } from 'node:stream';

import { UserError } from '../../support/errors.js';
import { MEGABYTE, readBytes } from './bytes.js';
import type { InputFile } from './inputs.js';

export interface LineOptions {
  /** Of a file without a byte-order mark. */
  encoding?: string;
  maxLineMegabytes?: number;
  /** Told of each piece that is read, by its size before unpacking. */
  onBytes?: (bytes: number) => void;
}

/** The lines of a plain or gzipped file, without their ends, many at a time. */
export async function* readLines(input: InputFile, options: LineOptions = {}): AsyncGenerator<string[]> {
  const { encoding = 'utf-8', maxLineMegabytes = 1 } = options;
  const texts = pipeline(
    Readable.from(readBytes(input, options.onBytes), { objectMode: false }),
    new DecodeStream({ transportLayerEncodingLabel: encoding }),
    () => {},
  ) as AsyncIterable<string>;
  let unfinished = '';
  let endedInReturn = false;
  let count = 0;
  for await (const decoded of texts) {
    // Rotation and crashes leave runs of zero bytes between a log's lines.
    const piece = decoded.includes('\0') ? decoded.replace(/\0+/g, '') : decoded;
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
