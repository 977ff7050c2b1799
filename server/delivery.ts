import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { MailServer } from '../report/delivery/mail.js';
import type { Database } from '../store/database.js';
import { UserError } from '../support/errors.js';
import { MINUTE, SECOND } from '../support/time.js';
import { createAnalyst } from '../web/analyst/index.js';
import type { Analyst } from '../web/analyst/questions.js';

const SEND_EVERY = 2 * SECOND;
const LOOK_FOR_NEWS_EVERY = MINUTE;
const LOOK_AT_TRAFFIC_EVERY = 10 * MINUTE;

export interface DeliverySettings {
  smtpUrl?: string;
  mailFrom?: string;
  publicUrl?: string;
}

/** The messages never repeat the address, which holds a password. */
function mailServerOf({ smtpUrl, mailFrom }: DeliverySettings): MailServer | undefined {
  if (!smtpUrl) return undefined;
  if (!/^smtps?:\/\/./i.test(smtpUrl) || !URL.canParse(smtpUrl))
    throw new UserError(
      'The SMTP address is not valid; write it as smtps://user:password@host:port, with any symbols in the password percent-encoded.',
    );
  if (!mailFrom?.includes('@'))
    throw new UserError('Mail needs a sender; give an address with --mail-from or TRAILCAST_MAIL_FROM.');
  return { url: smtpUrl, from: mailFrom };
}

/** Delivers in the background until stopped. Any number of processes may do so at once. */
export function startDelivery({
  database,
  logger,
  settings,
  analyst: shared,
}: {
  database: Database;
  logger: Logger;
  settings: DeliverySettings;
  /** The dashboard's, where there is one, so that the same days are not held twice. */
  analyst?: Analyst;
}): { wake(): void; stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;
  const courier = {
    database,
    logger,
    signal,
    mailServer: mailServerOf(settings),
    publicUrl: settings.publicUrl,
  };
  const analyst = shared ?? createAnalyst(database, logger);
  let nextLook = 0;

  async function deliver(): Promise<void> {
    // The first wait keeps the report's code from loading while the server starts.
    while (await setTimeout(SEND_EVERY, true, { signal }).catch(() => false)) {
      try {
        const { queueNews, sendDue } = await import('../report/delivery/index.js');
        if (Date.now() >= nextLook) {
          nextLook = Date.now() + LOOK_FOR_NEWS_EVERY;
          await queueNews(courier);
        }
        await sendDue(courier);
      } catch (error) {
        logger.warn({ err: error }, 'delivery will try again');
      }
    }
  }

  /** A large site's first count would hold up the stop. */
  function unlessStopped<Result>(count: Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      const giveUp = () => resolve(undefined);
      signal.addEventListener('abort', giveUp);
      void count.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
    });
  }

  /** Beside the sending, which a large site's first count would hold up. */
  async function watchTraffic(): Promise<void> {
    let wait = SEND_EVERY;
    while (await setTimeout(wait, true, { signal }).catch(() => false)) {
      try {
        const { queueAlerts } = await import('../report/delivery/index.js');
        const { readAlert } = await import('../web/outlook.js');
        await queueAlerts(courier, (site, told, now) =>
          unlessStopped(readAlert({ database, analyst }, site, told, now)),
        );
        wait = LOOK_AT_TRAFFIC_EVERY;
      } catch (error) {
        logger.warn({ err: error }, 'traffic will be checked again');
        wait = LOOK_FOR_NEWS_EVERY;
      }
    }
  }

  const loops = Promise.all([deliver(), watchTraffic()]);
  return {
    wake: () => void (nextLook = 0),
    async stop() {
      stopping.abort();
      await loops;
      if (!shared) await analyst.close();
    },
  };
}
