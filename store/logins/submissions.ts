// What each of the dashboard's forms led to, so that any collector can answer a repeat without acting on it.
import { MINUTE } from '../../support/time.js';
import type { Database } from '../database.js';
import { isDuplicateKey } from '../errors.js';
import { LIFETIMES } from './index.js';

/** One that is unfinished for this long is taken to be a dead process's. */
const UNFINISHED_FOR = 10 * MINUTE;

interface Submission {
  _id: string;
  kind: 'submission';
  expiresAt: Date;
  /** The page that it led to. Absent while it is being carried out. */
  location?: string;
}

const submissions = (database: Database) => database.collection<Submission>('loginPasses');

/** Gives undefined to the one caller who is to carry it out, and to the others how far it has come. */
export async function claimSubmission(
  database: Database,
  id: string,
): Promise<Pick<Submission, 'location'> | undefined> {
  const claim = { kind: 'submission', expiresAt: new Date(Date.now() + UNFINISHED_FOR) } as const;
  try {
    const earlier = await submissions(database).findOneAndUpdate(
      { _id: id },
      { $setOnInsert: claim },
      { upsert: true },
    );
    return earlier ?? undefined;
  } catch (error) {
    if (isDuplicateKey(error)) return {};
    throw error;
  }
}

/** One that was refused led nowhere, and may be tried again. */
export async function settleSubmission(database: Database, id: string, location?: string): Promise<void> {
  const expiresAt = new Date(Date.now() + LIFETIMES.browser);
  if (location) await submissions(database).updateOne({ _id: id }, { $set: { location, expiresAt } });
  else await submissions(database).deleteOne({ _id: id });
}
