import { randomBytes, randomUUID } from 'node:crypto';
import type { Attempt, Delivery, Notice, Recipient } from '../../contract/delivery.js';
import { HOUR, MINUTE } from '../../support/time.js';
import type { Database } from '../database.js';
import { isDuplicateKey } from '../errors.js';

/** The wait after each try that is worth repeating. */
const RETRY_AFTER = [MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR];
/** Longer than any try can take. */
const SENDER_LOST_AFTER = 10 * MINUTE;

interface StoredDelivery extends Delivery {
  site: string;
  /** What the notice is for, such as one day's report. A recipient gets one notice for each occasion. */
  occasion: string;
  dueAt: Date;
}

const deliveries = (database: Database) => database.collection<StoredDelivery>('deliveries');
const secrets = (database: Database) =>
  database.collection<{ _id: string; secret: string }>('webhookSecrets');

/** Those of the recipients who have had no notice for this occasion. */
export async function notYetTold(
  database: Database,
  site: string,
  occasion: string,
  recipients: Recipient[],
): Promise<Recipient[]> {
  const told = await deliveries(database).distinct('to', { site, occasion });
  return recipients.filter(({ to }) => !told.includes(to));
}

/** However many processes queue the same occasion, each recipient gets it once. */
export async function queueNotice(
  database: Database,
  occasion: string,
  notice: Notice,
  recipients: Recipient[],
  now = new Date(),
): Promise<void> {
  for (const recipient of recipients) {
    const delivery = { id: randomUUID(), site: notice.site, occasion, notice, ...recipient };
    try {
      await deliveries(database).insertOne(
        { ...delivery, state: 'waiting', attempts: 0, createdAt: now, dueAt: now },
        { ignoreUndefined: true },
      );
    } catch (error) {
      if (!isDuplicateKey(error)) throw error;
    }
  }
}

/** Takes the delivery that has waited longest, so that no other process sends it. */
export async function claimDelivery(
  database: Database,
  channel: Recipient['channel'],
  now: Date,
): Promise<Delivery | undefined> {
  const claimed = await deliveries(database).findOneAndUpdate(
    { state: 'waiting', dueAt: { $lte: now }, channel },
    { $set: { state: 'sending', dueAt: new Date(now.getTime() + SENDER_LOST_AFTER) }, $inc: { attempts: 1 } },
    { sort: { dueAt: 1 }, returnDocument: 'after' },
  );
  return claimed ?? undefined;
}

export async function recordAttempt(
  database: Database,
  { id, attempts }: Delivery,
  { outcome, error }: Attempt,
  now: Date,
): Promise<void> {
  const wait = RETRY_AFTER.at(attempts - 1);
  const state = outcome !== 'retry' ? outcome : wait ? 'waiting' : 'failed';
  const $set = { state, dueAt: new Date(now.getTime() + (wait ?? 0)) } as const;
  await deliveries(database).updateOne(
    { id },
    error ? { $set: { ...$set, error } } : { $set, $unset: { error: 1 } },
  );
}

/** A process that died while sending may have got the message out, so nobody takes its place. */
export async function closeLostDeliveries(database: Database, now: Date): Promise<void> {
  await deliveries(database).updateMany(
    { state: 'sending', dueAt: { $lte: now } },
    { $set: { state: 'unconfirmed', error: 'The process that was sending it stopped.' } },
  );
}

/** Newest first. */
export function listDeliveries(database: Database, site: string, limit = 30): Promise<Delivery[]> {
  return deliveries(database).find({ site }).sort({ createdAt: -1, to: 1 }).limit(limit).toArray();
}

/** A site's notices of some types, once for each recipient. */
export function listNotices(database: Database, site: string, types: Notice['type'][]) {
  return deliveries(database)
    .find({ site, 'notice.type': { $in: types } })
    .project<Pick<StoredDelivery, 'occasion' | 'notice' | 'createdAt'>>({
      occasion: 1,
      notice: 1,
      createdAt: 1,
    })
    .toArray();
}

/** The key that signs a site's webhooks. It is made when first asked for. */
export async function webhookSecret(database: Database, site: string): Promise<string> {
  const stored = await secrets(database).findOneAndUpdate(
    { _id: site },
    { $setOnInsert: { secret: `whsec_${randomBytes(32).toString('base64')}` } },
    { upsert: true, returnDocument: 'after' },
  );
  return stored!.secret;
}

export async function dropWebhookSecret(database: Database, site: string): Promise<void> {
  await secrets(database).deleteOne({ _id: site });
}

export async function eraseDeliveries(database: Database, site: string): Promise<void> {
  await Promise.all([deliveries(database).deleteMany({ site }), dropWebhookSecret(database, site)]);
}
