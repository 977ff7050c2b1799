import type { Router } from 'express';
import type { Logger } from 'pino';
import { toViewsCsv } from '../collector/files/export.js';
import type { Site } from '../contract/site/index.js';
import type { Database } from '../store/database.js';
import { createFirstSecret, isSecret, replaceSecret, startLoginSession } from '../store/logins/index.js';
import { readSessions } from '../store/sessions/index.js';
import { listSites } from '../store/sites/index.js';
import { UserError } from '../support/errors.js';
import type { Context } from '../web/dashboard/context.js';
import { webRoutes } from '../web/index.js';

const MIN_SECRET_LENGTH = 12;

export interface DashboardSettings {
  loginSecret?: string;
  publicUrl?: string;
  smtpUrl?: string;
  /** False leaves the nightly jobs and their delivery to `trailcast worker`. */
  jobs?: boolean;
  command?: Context['command'];
}

export interface Dashboard {
  routes: Router;
  /** What to tell the owner once the server listens. On the first start, it holds the new secret. */
  welcome(url: string): string;
  /** A link that logs one browser in, and then opens `path`. */
  signInLink(url: string, path?: string): Promise<string>;
}

/** Gives the secret only if it has just been generated. */
async function settleSecret(database: Database, chosen?: string): Promise<string | undefined> {
  if (!chosen) return createFirstSecret(database);
  if (chosen.length < MIN_SECRET_LENGTH)
    throw new UserError(`The login secret is too short; give at least ${MIN_SECRET_LENGTH} characters.`);
  if (!(await isSecret(database, chosen))) await replaceSecret(database, chosen);
  return undefined;
}

/** The analyses go on behind the request, which a proxy would not hold open for that long. */
async function startDemo(database: Database, logger: Logger): Promise<Site> {
  const { DEMO_SITE, setUpDemo } = await import('./demo.js');
  await new Promise((siteAdded, failed) => {
    setUpDemo(database, { onProgress: siteAdded }).then(siteAdded, (error: unknown) => {
      logger.error({ err: error }, 'the demo could not be made');
      failed(error);
    });
  });
  return (await listSites(database)).find(({ name, simulated }) => simulated && name.startsWith(DEMO_SITE))!;
}

export async function createDashboard({
  database,
  logger,
  settings,
  routers,
  analyst,
}: {
  database: Database;
  logger: Logger;
  settings: DashboardSettings;
  /** More routes for the gate to guard. */
  routers: Router[];
  analyst: Context['analyst'];
}): Promise<Dashboard> {
  const secret = await settleSecret(database, settings.loginSecret?.trim());
  const context: Context = {
    database,
    logger,
    analyst,
    publicUrl: settings.publicUrl,
    canMail: Boolean(settings.smtpUrl),
    runsJobs: settings.jobs !== false,
    command: settings.command ?? ((words) => `trailcast ${words}`),
    viewsAsCsv: (site, range) => toViewsCsv(readSessions(database, site, range)),
    startDemo: () => startDemo(database, logger),
  };
  const hint = settings.loginSecret
    ? 'Log in with the secret that you set.'
    : `If you have lost the login secret, run: ${context.command('token reset-login')}`;
  return {
    routes: webRoutes(context, routers),
    welcome: (url) =>
      `Dashboard: ${url}\n${secret ? `Login secret: ${secret}\nKeep it: it is shown only this once.` : hint}`,
    async signInLink(url, path) {
      const link = new URL(`/login/${await startLoginSession(database, 'link')}`, url);
      if (path) link.searchParams.set('next', path);
      return link.href;
    },
  };
}
