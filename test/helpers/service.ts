import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { CLI } from './cli.js';
import { freshDatabaseUri } from './database.js';

/** Starts a command of the built CLI that keeps running, and waits until it prints something like `ready`. */
export async function startCommand(args, ready, env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } });
  const closed = once(child, 'close');
  const printed = { stdout: '', stderr: '' };
  /** Gives the exit code, or the signal that ended it. */
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    const [code, ender] = await closed;
    return code ?? ender;
  };
  onTestFinished(() => stop());
  const match = await new Promise((resolve, reject) => {
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        printed[stream] += text;
        const found = ready.exec(printed[stream]);
        if (found) resolve(found);
      });
    }
    void closed.then(() => reject(new Error(`trailcast ${args[0]} ended early: ${printed.stderr}`)));
  });
  return { pid: child.pid, match, stop, stdout: () => printed.stdout, stderr: () => printed.stderr };
}

/**
 * Runs the built `serve` on a free port until the test ends. It gets an empty database on the shared mongod,
 * unless `env` has a MONGODB_URI, or a TRAILCAST_DATA_DIR for a mongod of its own.
 */
export async function startServe({ env = {}, args = [] } = {}) {
  const uri = env.MONGODB_URI ?? (env.TRAILCAST_DATA_DIR ? undefined : freshDatabaseUri());
  const secret = env.TRAILCAST_LOGIN_SECRET ?? 'the secret of the tests';
  const settings = { MONGODB_URI: uri, TRAILCAST_LOGIN_SECRET: secret, TRAILCAST_PORT: '0', ...env };
  const serve = await startCommand(['serve', ...args], /listening on (\S+)\n/, settings);
  return { ...serve, url: serve.match[1], uri, secret, env: settings };
}

export function startWorker(uri, args = []) {
  return startCommand(['worker', ...args], /waiting for jobs/, { MONGODB_URI: uri });
}
