import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const CLI = join(import.meta.dirname, '../../dist/cli/main.js');

/** Runs the built command to its end. */
export async function trailcast(args, { env = {}, input = '', cwd = process.cwd() } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...env }, cwd });
  // A command that refuses its input may close the pipe before all of it is written.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout, stderr };
}

/** An empty folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'trailcast-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
