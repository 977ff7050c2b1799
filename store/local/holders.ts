// The kernel counts who uses the local mongod: each holder keeps one named pipe open for writing, and
// the pipe's reader sees its end when the last of them has gone, even by kill -9.
import { execFile } from 'node:child_process';
import { closeSync, constants, openSync, readSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const pipeIn = (folder: string) => join(folder, 'holders.pipe');

/** Makes this process a holder until it closes the descriptor. */
export async function becomeHolder(folder: string): Promise<number> {
  const pipe = pipeIn(folder);
  const found = statSync(pipe, { throwIfNoEntry: false });
  if (!found?.isFIFO()) {
    // Some tools turn a pipe into a plain file when they copy a folder.
    if (found) rmSync(pipe, { force: true });
    await promisify(execFile)('/bin/sh', ['-c', 'command -p mkfifo -m 600 "$0" || test -p "$0"', pipe]);
  }
  // Opening for writing alone would wait for a reader.
  return openSync(pipe, constants.O_RDWR);
}

/** A descriptor that reads as ended once there are no holders. Only a holder may ask for one. */
export function watchHolders(folder: string): number {
  return openSync(pipeIn(folder), constants.O_RDONLY);
}

export function hasHolders(folder: string): boolean {
  if (!statSync(pipeIn(folder), { throwIfNoEntry: false })?.isFIFO()) return false;
  const descriptor = openSync(pipeIn(folder), constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return readSync(descriptor, Buffer.alloc(1)) > 0;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return true;
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
