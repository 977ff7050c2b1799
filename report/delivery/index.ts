import type { Logger } from 'pino';
import { type Attempt, type Delivery, type Recipient, recipientsOf } from '../../contract/delivery.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import {
  claimDelivery,
  closeLostDeliveries,
  notYetTold,
  queueNotice,
  recordAttempt,
  webhookSecret,
} from '../../store/deliveries/index.js';
import { isOutage } from '../../store/errors.js';
import { readReport } from '../../store/runs/index.js';
import { findSite, listSites } from '../../store/sites/index.js';
import { messageOf } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';
import { type AlertReader, findAlertNews } from './alerts.js';
import type { MailServer } from './mail.js';
import { findNews, type News } from './notices.js';
import { postWebhook } from './webhook.js';

export interface Courier {
  database: Database;
  logger: Logger;
  /** Without one, this process leaves mail to those that have one. */
  mailServer?: MailServer;
  publicUrl?: string;
  /** How long one try may take, in milliseconds. */
  timeout?: number;
  /** Ends a round early, once the try in hand is over. */
  signal?: AbortSignal;
}

const channelsOf = ({ mailServer }: Courier): Recipient['channel'][] =>
  mailServer ? ['webhook', 'mail'] : ['webhook'];

async function queueForSites(
  courier: Courier,
  now: Date,
  newsOf: (site: Site) => Promise<News[]>,
): Promise<void> {
  const { database, publicUrl, signal } = courier;
  for (const site of await listSites(database)) {
    if (signal?.aborted) return;
    const recipients = recipientsOf(site.delivery).filter(({ channel }) =>
      channelsOf(courier).includes(channel),
    );
    if (recipients.length === 0) continue;
    for (const news of await newsOf(site)) {
      const untold = await notYetTold(database, site.name, news.occasion, recipients);
      const content = untold.length > 0 && (await news.write());
      if (!content) continue;
      const url = publicUrl && `${publicUrl.replace(/\/$/, '')}/sites/${site.name}${news.path}`;
      await queueNotice(database, news.occasion, { site: site.name, ...content, url }, untold, now);
    }
  }
}

/** Queues whatever the sites' recipients have not been told of their runs, or of a silence. */
export async function queueNews(courier: Courier, now = new Date()): Promise<void> {
  await closeLostDeliveries(courier.database, now);
  await queueForSites(courier, now, (site) => findNews(courier.database, site, now));
}

/** Queues an alert for each site whose traffic is far outside its range. */
export function queueAlerts(courier: Courier, readAlert: AlertReader, now = new Date()): Promise<void> {
  return queueForSites(courier, now, (site) =>
    findAlertNews(courier.database, site, readAlert, now).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      // One site's trouble must not leave the others unwatched.
      courier.logger.warn({ site: site.name, err: error }, 'traffic could not be checked');
      return [];
    }),
  );
}

async function attempt(courier: Courier, delivery: Delivery): Promise<Attempt> {
  const { database, mailServer, timeout = 30 * SECOND } = courier;
  const { notice, channel, to } = delivery;
  const site = await findSite(database, notice.site);
  if (!site || !recipientsOf(site.delivery).some((recipient) => recipient.to === to))
    return { outcome: 'failed', error: 'The recipient was removed from the settings.' };
  if (channel === 'webhook') return postWebhook(delivery, await webhookSecret(database, site.name), timeout);
  const [{ sendMail }, { renderReport }] = await Promise.all([import('./mail.js'), import('../index.js')]);
  const report = notice.type === 'report' ? await readReport(database, notice.runId!) : undefined;
  return sendMail(delivery, mailServer!, timeout, report && renderReport(report));
}

/** Sends what is due. Channels go side by side, so that a dead mail server holds up no webhook. */
export async function sendDue(courier: Courier, clock = () => new Date()): Promise<void> {
  const { database, logger, signal } = courier;
  async function drain(channel: Recipient['channel']): Promise<void> {
    while (!signal?.aborted) {
      const delivery = await claimDelivery(database, channel, clock());
      if (!delivery) return;
      // The senders report their own failures, so whatever throws did so before anything left.
      const result = await attempt(courier, delivery).catch((error: unknown): Attempt => ({
        outcome: 'retry',
        error: messageOf(error),
      }));
      await recordAttempt(database, delivery, result, clock());
      const { site, type } = delivery.notice;
      logger[result.error ? 'warn' : 'info']({ site, type, channel, ...result }, 'delivery');
    }
  }
  await Promise.all(channelsOf(courier).map(drain));
}
