import { type Command, Option } from 'commander';
import type { RequestHandler, Router } from 'express';
import type { Logger } from 'pino';
import type { Context } from '../collector/dashboard/context.js';
import { UserError } from '../contract/errors.js';
import type { Site } from '../contract/site.js';
import type { Database } from '../store/database.js';

const MIN_SECRET_LENGTH = 12;

export interface DashboardOptions {
  loginSecret?: string;
  publicUrl?: string;
  smtpUrl?: string;
}

export interface Dashboard {
  routers: Router[];
  /** Lets through a logged-in browser, or a token that reads every site. */
  requireLogin: RequestHandler;
  /** What to tell the owner once the server listens. On the first start, it holds the new secret. */
  welcome(url: string): string;
  /** A link that logs one browser in, and then opens `path`. */
  signInLink(url: string, path?: string): Promise<string>;
}

export function addDashboardOptions(command: Command): Command {
  return command.addOption(
    new Option('--login-secret <secret>', "the dashboard's login secret (default: made on first start)").env(
      'TRAILCAST_LOGIN_SECRET',
    ),
  );
}

/** Gives the secret only if it has just been generated. */
async function settleSecret(database: Database, chosen?: string): Promise<string | undefined> {
  const { createFirstSecret, isSecret, replaceSecret } = await import('../store/access.js');
  if (!chosen) return createFirstSecret(database);
  if (chosen.length < MIN_SECRET_LENGTH)
    throw new UserError(`The login secret is too short; give at least ${MIN_SECRET_LENGTH} characters.`);
  if (!(await isSecret(database, chosen))) await replaceSecret(database, chosen);
  return undefined;
}

/** The analyses go on behind the request, which a proxy would not hold open for that long. */
async function startDemo(database: Database, logger: Logger): Promise<Site> {
  const { DEMO_SITE, setUpDemo } = await import('./demo.js');
  const { listSites } = await import('../store/sites.js');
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
  options,
}: {
  database: Database;
  logger: Logger;
  options: DashboardOptions;
}): Promise<Dashboard> {
  const secret = await settleSecret(database, options.loginSecret?.trim());
  const { nextPageRoutes } = await import('../collector/api/next.js');
  const { apiRoutes } = await import('../collector/api/index.js');
  const { requireLogin } = await import('../collector/api/auth.js');
  const { dashboardRoutes } = await import('../collector/dashboard/index.js');
  const { issuePass } = await import('../store/access.js');
  const { createAnalyst } = await import('./analyst.js');
  const context: Context = {
    database,
    logger,
    analyst: createAnalyst(database),
    publicUrl: options.publicUrl,
    canMail: Boolean(options.smtpUrl),
    renderReport: async (report, frame) =>
      (await import('../analyzer/report/index.js')).renderReport(report, { frame }),
    startDemo: () => startDemo(database, logger),
  };
  const hint = options.loginSecret
    ? 'Log in with the secret that you set.'
    : 'If you have lost the login secret, run "trailcast token reset-login".';
  return {
    routers: [nextPageRoutes(database, logger), apiRoutes(context), dashboardRoutes(context)],
    requireLogin: requireLogin(database),
    welcome: (url) =>
      `Dashboard: ${url}\n${secret ? `Login secret: ${secret}\nKeep it: it is shown only this once.` : hint}`,
    async signInLink(url, path) {
      const link = new URL(`/login/${await issuePass(database, 'link')}`, url);
      if (path) link.searchParams.set('next', path);
      return link.href;
    },
  };
}
