import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { messageOf, UserError } from '../../support/errors.js';

export interface InputFile {
  name: string;
  /** Unknown for a pipe. */
  bytes?: number;
  /** It was not named, and may be no more than a neighbour of the files that were meant. */
  foundInFolder?: boolean;
  open(): Readable;
}

/** Large, but short of the size at which V8 gives a string pages of its own. */
const CHUNK_BYTES = 120_000;

function fileInput(path: string, bytes?: number): InputFile {
  return { name: path, bytes, open: () => createReadStream(path, { highWaterMark: CHUNK_BYTES }) };
}

async function statOf(path: string) {
  try {
    return await stat(path);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new UserError(
      isMissing
        ? `There is no file or folder "${path}"; check its spelling.`
        : `Cannot open "${path}" (${messageOf(error)}).`,
    );
  }
}

async function filesIn(folder: string): Promise<InputFile[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const inputs: InputFile[] = [];
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith('.')) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      for (const input of await filesIn(path)) inputs.push(input);
      continue;
    }
    const found = await stat(path).catch(() => undefined);
    if (found?.isFile()) inputs.push({ ...fileInput(path, found.size), foundInFolder: true });
  }
  return inputs;
}

/** Turns files, folders and `-` for standard input into a list of things to read. */
export async function listInputs(paths: readonly string[]): Promise<InputFile[]> {
  const inputs: InputFile[] = [];
  for (const path of new Set(paths)) {
    if (path === '-') {
      inputs.push({ name: 'standard input', open: () => process.stdin });
      continue;
    }
    const found = await statOf(path);
    const files = found.isDirectory()
      ? await filesIn(path)
      : [fileInput(path, found.isFile() ? found.size : undefined)];
    if (files.length === 0) throw new UserError(`The folder "${path}" holds no files.`);
    for (const file of files) inputs.push(file);
  }
  return inputs;
}
