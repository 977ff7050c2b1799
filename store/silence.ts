// A slow operation and a frozen server look alike to whoever waits. The driver's heartbeats, which have
// a connection of their own, tell them apart: work may take any time while some server answers those.
import type { Db, MongoClient } from 'mongodb';
import { SECOND } from '../support/time.js';
import { NoAnswer } from './errors.js';

export const HEARTBEAT = 2 * SECOND;
/** How long MongoDB may be silent before a command, or an HTTP request, gives up. */
export const SILENCE_LIMIT = { command: 15 * SECOND, request: 6 * SECOND };

interface Watch {
  silentFor: number;
  checks: Set<() => void>;
}

const watches = new WeakMap<MongoClient, Watch>();

export function watchForSilence(client: MongoClient): void {
  const watch: Watch = { silentFor: 0, checks: new Set() };
  watches.set(client, watch);
  // The driver sends no heartbeats through a load balancer.
  if (client.options.loadBalanced) return;
  // Ticks are counted and the clock is not, so that time in which this process could not listen is no silence.
  const ticker = setInterval(() => {
    watch.silentFor += SECOND;
    for (const check of watch.checks) check();
  }, SECOND).unref();
  client.on('serverHeartbeatSucceeded', () => (watch.silentFor = 0));
  client.once('topologyClosed', () => clearInterval(ticker));
}

/** Settles as the work does, unless MongoDB falls silent first. Work is not begun if it is silent already. */
export function whileAnswering<Result>(
  { client }: Pick<Db, 'client'>,
  work: () => Promise<Result>,
  limit = SILENCE_LIMIT.command,
): Promise<Result> {
  const watch = watches.get(client)!;
  if (watch.silentFor >= limit) return Promise.reject(new NoAnswer());
  return new Promise((resolve, reject) => {
    const check = () => {
      if (watch.silentFor >= limit) reject(new NoAnswer());
    };
    watch.checks.add(check);
    void work()
      .then(resolve, reject)
      .finally(() => watch.checks.delete(check));
  });
}
