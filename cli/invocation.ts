// Messages everywhere write a command as `trailcast …`. Here it becomes what this user must type.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { DatabaseOptions } from './database.js';

const MAIN = fileURLToPath(new URL('main.js', import.meta.url));
const USUAL_DATA_DIR = join(homedir(), '.local', 'share', 'trailcast');
const MAY_HOLD_SECRET = /@|password|secret|token/i;

const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The folders that npm puts on the path are gone again in the user's shell. */
function isOnPath(): boolean {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
    .map((folder) => join(folder, 'trailcast'))
    .find((path) => existsSync(path));
  return found !== undefined && realpathSync(found) === MAIN;
}

/** The folder in which `npx trailcast` is this program, if npm started it from there. */
function npxFolder(): string | undefined {
  const folder = process.env.npm_config_local_prefix;
  const isThere = (path: string) => existsSync(path) && realpathSync(path) === MAIN;
  const places = ['dist/cli/main.js', 'node_modules/.bin/trailcast'];
  return folder && places.some((place) => isThere(join(folder, place))) ? folder : undefined;
}

/** How the program is started, and in which folder if that matters. */
function launcher(): { program: string; folder?: string } {
  if (isOnPath()) return { program: 'trailcast' };
  const folder = npxFolder();
  return folder ? { program: 'npx trailcast', folder } : { program: `node ${quoted(MAIN)}` };
}

/** A command that reaches the same database from the same shell. No password is ever spelled out. */
export function commandLine(words: string, { mongodbUri, dataDir }: DatabaseOptions = {}): string {
  const command = `${launcher().program} ${words}`;
  if (mongodbUri) {
    // With `:?`, the shell refuses the command where the variable is not set.
    const value = MAY_HOLD_SECRET.test(mongodbUri) ? '${MONGODB_URI:?}' : quoted(mongodbUri);
    return `MONGODB_URI=${value} ${command}`;
  }
  if (!dataDir) return command;
  const flag = resolve(dataDir) === USUAL_DATA_DIR ? '' : ` --data-dir ${quoted(resolve(dataDir))}`;
  // The demo may have passed over the variable.
  return `${process.env.MONGODB_URI ? 'MONGODB_URI= ' : ''}${command}${flag}`;
}

/** The same for a new shell, which may be in any folder. */
export function commandForNewShell(words: string, options: DatabaseOptions): string {
  const { folder } = launcher();
  return `${folder ? `cd ${quoted(folder)} && ` : ''}${commandLine(words, options)}`;
}

/** Respells each command that a message quotes. */
export const withCommands = (message: string, options?: DatabaseOptions): string =>
  message.replace(/(?<=")trailcast ([^"]+)(?=")/g, (_, words: string) => commandLine(words, options));

/** Respells the examples of a command's help. */
export const withExamples = (help: string): string =>
  help.replace(/(?<=^ +(?:\w+=\S+ )?|\| |^Usage: )trailcast(?= )/gm, () => launcher().program);
