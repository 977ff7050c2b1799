import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, UserError } from '../../support/errors.js';

const run = promisify(execFile);

/** The release series that a new data folder gets, unless a newer mongod is at hand. */
const SERIES = '8.0';
const DOWNLOAD_VERSION = '8.0.23';
const INSTALLERS = ['micromamba', 'mamba', 'conda'];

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

/** Installs under a name of its own and then links it, so that a broken-off install is never used. */
async function installFromCondaForge(installer: string, series: string, link: string): Promise<void> {
  const folder = await mkdtemp(`${link}-`);
  const prefix = join(folder, 'env');
  const source = ['--override-channels', '--channel', 'conda-forge', `mongodb=${series}`];
  try {
    await run(installer, ['create', '--yes', '--quiet', '--prefix', prefix, ...source]);
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error;
  }
  await symlink(prefix, join(folder, 'link'));
  await rename(join(folder, 'link'), link);
}

async function obtain(series: string, { cacheDir, onNotice }: BinaryOptions): Promise<Binary> {
  const link = join(cacheDir, `mongodb-${series}`);
  const installed = () => inspect(join(link, 'bin', 'mongod'));
  let binary = await installed();
  let failure = 'no build of it runs on this machine';
  const note = (error: unknown) => void (failure = messageOf(error).trim().split('\n').at(-1)!);

  for (const installer of INSTALLERS) {
    if (binary || !(await locate(installer))) continue;
    onNotice?.(`Installing MongoDB ${series} from conda-forge into ${cacheDir}. This happens once.`);
    await mkdir(cacheDir, { recursive: true });
    await installFromCondaForge(installer, series, link).catch(note);
    binary = await installed();
  }
  if (!binary && series === SERIES) {
    onNotice?.(`Fetching MongoDB ${DOWNLOAD_VERSION} into ${cacheDir}, unless it is there already.`);
    const { MongoBinary } = await import('mongodb-memory-server-core');
    const path = await MongoBinary.getPath({ version: DOWNLOAD_VERSION, downloadDir: cacheDir }).catch(note);
    if (path) binary = await inspect(path);
  }
  if (binary) return binary;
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
