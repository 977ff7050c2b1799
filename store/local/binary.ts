import { execFile } from 'node:child_process';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, UserError } from '../../support/errors.js';
import { Interruption, withDraft } from '../drafts.js';

const run = promisify(execFile);

/** The release series that a new data folder gets, unless a newer mongod is at hand. */
const SERIES = '8.0';
const DOWNLOAD_VERSION = '8.0.23';
const INSTALLERS = ['micromamba', 'mamba', 'conda'];
const NO_BUILD_RUNS = 'no build of it runs on this machine';

export interface BinaryOptions {
  /** A mongod that the user named. No other is tried. */
  mongod?: string;
  /** Where a mongod that had to be installed is kept. */
  cacheDir: string;
  /** Told of a step that may take a while. */
  onNotice?: (sentence: string) => void;
}

export interface Binary {
  path: string;
  /** Such as `8.0`. One series cannot be relied on to open another's files. */
  series: string;
}

async function locate(command: string): Promise<string | undefined> {
  const found = await run('/bin/sh', ['-c', 'command -v "$0"', command]).catch(() => undefined);
  return found?.stdout.trim();
}

async function inspect(command: string): Promise<Binary | undefined> {
  const path = await locate(command);
  if (!path) return undefined;
  const answer = await run(path, ['--version']).catch(() => undefined);
  const series = answer?.stdout.match(/^db version v(\d+\.\d+)/m)?.[1];
  return series ? { path, series } : undefined;
}

const installedIn = (folder: string) => inspect(join(folder, 'bin', 'mongod'));

/** Makes the folder, with a `bin/mongod` in it. */
type Install = (folder: string, signal: AbortSignal) => Promise<unknown>;

/** Each way to install the series, best first, with what to tell the user about it. */
async function* waysToInstall(series: string): AsyncGenerator<[string, Install]> {
  const source = ['--override-channels', '--channel', 'conda-forge', `mongodb=${series}`];
  for (const installer of INSTALLERS) {
    if (!(await locate(installer))) continue;
    yield [
      `Installing MongoDB ${series} from conda-forge`,
      (folder, signal) =>
        run(installer, ['create', '--yes', '--quiet', '--prefix', folder, ...source], { signal }),
    ];
  }
  if (series !== SERIES) return;
  const { downloadMongod } = await import('./download.js');
  yield [`Downloading MongoDB ${DOWNLOAD_VERSION}`, (folder) => downloadMongod(DOWNLOAD_VERSION, folder)];
}

/** Only a mongod that has been seen to run takes the folder's name. It finds its libraries by relative paths. */
function installInto(folder: string, install: Install): Promise<void> {
  return withDraft(folder, async (draft, signal) => {
    await install(draft, signal);
    if (!(await installedIn(draft))) throw new Error(NO_BUILD_RUNS);
    await rename(draft, folder).catch(async () => {
      // Another command has finished first, or else an earlier install no longer runs.
      if (await installedIn(folder)) return;
      await rm(folder, { recursive: true, force: true });
      await rename(draft, folder);
    });
  });
}

async function obtain(series: string, { cacheDir, onNotice }: BinaryOptions): Promise<Binary> {
  const folder = join(cacheDir, `mongodb-${series}`);
  const earlier = await installedIn(folder);
  if (earlier) return earlier;
  let failure = NO_BUILD_RUNS;
  for await (const [doing, install] of waysToInstall(series)) {
    onNotice?.(`${doing} into ${cacheDir}. This happens once.`);
    await mkdir(cacheDir, { recursive: true });
    await installInto(folder, install).catch((error: unknown) => {
      if (error instanceof Interruption) throw error;
      failure = messageOf(error).trim().split('\n').at(-1)!;
    });
    const binary = await installedIn(folder);
    if (binary) return binary;
  }
  throw new UserError(
    `MongoDB ${series} could not be installed (${failure}); put its mongod on PATH, or set MONGODB_URI.`,
  );
}

/** Finds or installs a mongod. One that must open existing data has to be of the `earlier` one's series. */
export async function findMongod(options: BinaryOptions, earlier?: Binary): Promise<Binary> {
  const fits = ({ series }: Binary) =>
    earlier ? series === earlier.series : Number.parseInt(series) >= Number.parseInt(SERIES);

  if (options.mongod) {
    const named = await inspect(options.mongod);
    if (!named) throw new UserError(`${options.mongod} is not a mongod that runs; check TRAILCAST_MONGOD.`);
    if (fits(named)) return named;
    const needed = earlier ? `this data folder needs ${earlier.series}` : `${SERIES} or later is needed`;
    throw new UserError(
      `${options.mongod} is MongoDB ${named.series}, but ${needed}; check TRAILCAST_MONGOD.`,
    );
  }
  for (const command of earlier ? [earlier.path, 'mongod'] : ['mongod']) {
    const binary = await inspect(command);
    if (binary && fits(binary)) return binary;
  }
  return obtain(earlier?.series ?? SERIES, options);
}

/** The mongod for a data folder, which records it for the next time. */
export async function mongodFor(folder: string, options: BinaryOptions): Promise<Binary> {
  const record = join(folder, 'mongod.json');
  const text = await readFile(record, 'utf8').catch(() => undefined);
  const earlier = text ? (JSON.parse(text) as Binary) : undefined;
  const binary = await findMongod(options, earlier);
  if (binary.path !== earlier?.path) {
    const draft = `${record}.${process.pid}`;
    await writeFile(draft, JSON.stringify({ format: 1, ...binary }), { flush: true });
    await rename(draft, record);
  }
  return binary;
}
