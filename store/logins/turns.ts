import type { Database } from '../database.js';

/** A queue of guesses at the secret: so many go at once, and then one each interval. */
export interface GuessQueue {
  name: string;
  burst: number;
  interval: number;
}

/** Each turn puts `expiresAt` off by one interval, so it is when the whole burst is free again. */
const queues = (database: Database) => database.collection<{ _id: string; expiresAt: Date }>('loginAttempts');

/** Gives the milliseconds until the next turn, and books it unless that is more than `longestWait`. */
export async function bookTurn(
  database: Database,
  { name, burst, interval }: GuessQueue,
  longestWait: number,
): Promise<number> {
  const now = Date.now();
  const noWaitUntil = now + (burst - 1) * interval;
  const bookedUntil = { $max: ['$expiresAt', new Date(now)] };
  const hasRoom = { $lte: [bookedUntil, new Date(noWaitUntil + longestWait)] };
  const before = await queues(database).findOneAndUpdate(
    { _id: name },
    [{ $set: { expiresAt: { $add: [bookedUntil, { $cond: [hasRoom, interval, 0] }] } } }],
    { upsert: true },
  );
  return Math.max(0, (before?.expiresAt.getTime() ?? now) - noWaitUntil);
}

/** Empties one queue, or all of them. */
export async function forgetTurns(database: Database, queue?: GuessQueue): Promise<void> {
  await queues(database).deleteMany(queue && { _id: queue.name });
}
