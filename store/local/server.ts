import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, symlink } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UserError } from '../../support/errors.js';
import { HOUR, MINUTE, SECOND } from '../../support/time.js';
import { isAlive } from '../processes.js';
import { type BinaryOptions, mongodFor } from './binary.js';
import { becomeHolder, hasHolders } from './holders.js';
import { dataIn, launch, openLog } from './launch.js';

const SOCKET = 'server.sock';
const POLL_MS = 20;
/** How long another mongod may keep the data locked while it recovers or shuts down. */
const PATIENCE = 2 * MINUTE;

export interface LocalOptions extends BinaryOptions {
  dataDir: string;
}

export interface LocalServer {
  uri: string;
  /** Waits while mongod is being started again. */
  listening(): Promise<void>;
  /** Lets go. The last holder waits until mongod has stopped, unless told not to. */
  release(options?: { wait: boolean }): Promise<void>;
}

/** mongod has no TCP port, only a socket in this folder, so the folder's mode keeps other users out. */
async function privateFolder(dataDir: string): Promise<string> {
  const folder = resolve(dataDir, 'mongodb');
  try {
    await mkdir(dataIn(folder), { recursive: true, mode: 0o700 });
    await chmod(folder, 0o700);
    return folder;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`The data folder ${dataDir} cannot be used (${code}); choose one with --data-dir.`);
  }
}

/** A socket's path may have about 100 bytes, and mongod splits it at commas. A link gets round both. */
async function shortPathTo(folder: string): Promise<string> {
  if (/^[\w./-]{1,88}$/.test(folder)) return folder;
  const link = join(await mkdtemp('/tmp/trailcast-'), 'db');
  await symlink(folder, link);
  return link;
}

/** Connects to the folder's mongod if it is up, and gives its socket the name that everyone uses. */
async function attach(socketFolder: string): Promise<Socket | undefined> {
  for (const name of await readdir(socketFolder)) {
    if (!name.endsWith('.sock')) continue;
    const socket = connect(join(socketFolder, name)).on('error', () => {});
    if (!(await once(socket, 'connect').catch(() => false))) continue;
    // Another holder may have renamed it first.
    await rename(join(socketFolder, name), join(socketFolder, SOCKET)).catch(() => {});
    return socket;
  }
  return undefined;
}

/** Any number of commands may race here: mongod's own lock on the data picks the winner. */
async function attachOrStart(folder: string, socketFolder: string, options: LocalOptions): Promise<Socket> {
  const running = await attach(socketFolder);
  if (running) return running;
  if ((await stat(folder)).uid !== process.getuid?.()) {
    throw new UserError(`The data folder ${options.dataDir} is another user's; run this as that user.`);
  }
  const { path } = await mongodFor(folder, options);
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline;) {
    let ended = false;
    let failure: Error | undefined;
    void launch(path, folder, socketFolder)
      .catch((error: Error) => (failure = error))
      .finally(() => (ended = true));
    while (!ended) {
      await sleep(POLL_MS);
      const socket = await attach(socketFolder);
      if (socket) return socket;
    }
    if (failure) throw failure;
  }
  throw new UserError(`Another mongod is using ${dataIn(folder)}; stop it and try again.`);
}

/** The process id of the data folder's mongod, or 0 if it has shut down. */
export async function localServerPid(dataDir: string): Promise<number> {
  return Number(
    await readFile(join(dataIn(resolve(dataDir, 'mongodb')), 'mongod.lock'), 'utf8').catch(() => 0),
  );
}

/** Waits for a mongod that has no holders to stop. */
async function letStop(folder: string, pid: number, patience: number): Promise<void> {
  for (
    const deadline = Date.now() + patience;
    pid && isAlive(pid) && !hasHolders(folder) && Date.now() < deadline;
  )
    await sleep(POLL_MS);
}

/**
 * Joins the data folder's mongod, starting it if need be and again if it dies. It runs for as long as
 * any process holds it.
 */
export async function holdLocalServer(options: LocalOptions): Promise<LocalServer> {
  if (process.platform === 'win32') {
    throw new UserError('On Windows, set MONGODB_URI to a running MongoDB, or run Trailcast under WSL.');
  }
  const folder = await privateFolder(options.dataDir);
  // One that has just lost its last holder still answers for a moment, as if it were staying.
  await letStop(folder, await localServerPid(options.dataDir), SECOND);
  const holder = await becomeHolder(folder);
  const socketFolder = await shortPathTo(folder);
  const logTrimmer = setInterval(() => closeSync(openLog(folder)), HOUR).unref();
  let released = false;
  let cannotRevive = false;
  let lifeline: Socket | undefined;
  let reviving: Promise<void> | undefined;

  async function keepAttached(): Promise<void> {
    lifeline = await attachOrStart(folder, socketFolder, options);
    cannotRevive = false;
    lifeline.once('close', () => void (reviving = revive()));
    lifeline.resume().unref();
  }

  async function revive(): Promise<void> {
    for (let pause = POLL_MS; !released; pause = 5 * SECOND) {
      await sleep(pause);
      try {
        return released ? undefined : await keepAttached();
      } catch (error) {
        cannotRevive = true;
        options.onNotice?.(messageOf(error));
      }
    }
  }

  async function listening(): Promise<void> {
    for (
      const deadline = Date.now() + PATIENCE;
      !cannotRevive && Date.now() < deadline;
      await sleep(POLL_MS)
    ) {
      const socket = await attach(socketFolder);
      if (socket) return void socket.destroy();
    }
  }

  async function release({ wait } = { wait: true }): Promise<void> {
    if (released) return;
    released = true;
    clearInterval(logTrimmer);
    await reviving;
    lifeline?.destroy();
    const pid = await localServerPid(options.dataDir);
    closeSync(holder);
    if (wait && lifeline) await letStop(folder, pid, PATIENCE);
    if (socketFolder !== folder) await rm(dirname(socketFolder), { recursive: true, force: true });
  }

  try {
    await keepAttached();
  } catch (error) {
    await release();
    throw error;
  }
  return { uri: `mongodb://${encodeURIComponent(join(socketFolder, SOCKET))}/trailcast`, listening, release };
}
