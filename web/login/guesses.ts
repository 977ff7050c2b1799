// Guesses at a chosen secret are slowed down and never barred, since a bar would keep the owner out too.
import type { Request } from 'express';
import ipaddr from 'ipaddr.js';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../../store/database.js';
import { digest, isSecret, isSecretGenerated } from '../../store/logins/index.js';
import { bookTurn, forgetTurns, type GuessQueue } from '../../store/logins/turns.js';
import { SECOND } from '../../support/time.js';
import { knownBrowser } from './guard.js';

const ONE_SENDER = { burst: 10, interval: 10 * SECOND };
/** More than one sender can use up. */
const ONE_NETWORK = { burst: 30, interval: 5 * SECOND };
/** Leaves room in the queue beside someone who guesses without pause, and is less than a proxy waits. */
const LONGEST_WAIT = 25 * SECOND;

/** Guesses count by network, since one machine can have many addresses. */
function networkOf(ip = ''): string {
  if (!ipaddr.isValid(ip)) return 'unknown';
  const address = ipaddr.process(ip);
  return address
    .toByteArray()
    .slice(0, address.kind() === 'ipv4' ? 3 : 6)
    .join();
}

async function queuesOf(database: Database, request: Request): Promise<GuessQueue[]> {
  const browser = await knownBrowser(database, request);
  if (browser) return [{ name: digest(`browser ${browser}`), ...ONE_SENDER }];
  // Even a proxy that is not trusted tells senders apart. Whoever forges this still meets the network's limit.
  const forwardedFor = request.get('x-forwarded-for')?.split(',').at(-1)?.trim();
  const network = networkOf(request.ip);
  return [
    { name: digest(`sender ${network} ${networkOf(forwardedFor)}`), ...ONE_SENDER },
    { name: digest(`network ${network}`), ...ONE_NETWORK },
  ];
}

/** Checks a secret in its turn. Where the queue is full, it says in how many seconds to try again. */
export async function checkGuess(
  database: Database,
  request: Request,
  guess: string,
): Promise<{ isRight: boolean } | { retryAfter: number }> {
  if (await isSecretGenerated(database)) return { isRight: await isSecret(database, guess) };
  const queues = await queuesOf(database, request);
  let wait = 0;
  for (const queue of queues) {
    wait = Math.max(wait, await bookTurn(database, queue, LONGEST_WAIT));
    if (wait > LONGEST_WAIT) return { retryAfter: Math.ceil(wait / SECOND) };
  }
  await sleep(wait, undefined, { ref: false });
  const isRight = await isSecret(database, guess);
  if (isRight) await Promise.all(queues.map((queue) => forgetTurns(database, queue)));
  return { isRight };
}
