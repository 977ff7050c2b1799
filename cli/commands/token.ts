import type { Command } from 'commander';
import { UserError } from '../../support/errors.js';
import {
  addDatabaseOptions,
  type DatabaseOptions,
  placeOf,
  withAnyDatabase,
  withDatabase,
} from '../database.js';
import { addKeyCommands } from '../keys.js';

const EXAMPLES = `
Examples:
  trailcast token add grafana              a token that reads every site, and /metrics
  trailcast token add agency --site shop   a token that reads one site
  trailcast token reset-login              get back into the dashboard`;

export function addTokenCommand(program: Command): void {
  const token = program
    .command('token')
    .description('manage API tokens, the login secret and webhook secrets')
    .addHelpText('after', EXAMPLES);
  const command = (usage: string, description: string) =>
    addDatabaseOptions(token.command(usage).description(description));

  command('add <name>', 'print a new read-only API token, which is shown only this once')
    .option('--site <name>', 'let it read this site alone')
    .action(async (name: string, options: DatabaseOptions & { site?: string }) => {
      const { addToken } = await import('../../store/tokens/index.js');
      const { key } = await withAnyDatabase(options, (database) =>
        addToken(database, { name, site: options.site }),
      );
      console.log(key);
    });

  addKeyCommands(token, 'token');

  command('reset-login', 'print a new login secret for the dashboard, and log every browser out').action(
    async (options: DatabaseOptions) => {
      const { hasSecret, replaceSecret } = await import('../../store/logins/index.js');
      await withDatabase(options, async (database) => {
        if (!(await hasSecret(database)))
          throw new UserError(
            `No server has run on ${placeOf(options)}, so it has no login; give the --data-dir or MONGODB_URI that the server runs with.`,
          );
        console.log(await replaceSecret(database));
      });
      console.error(`That is the new login secret of the server that runs on ${placeOf(options)}.`);
      if (process.env.TRAILCAST_LOGIN_SECRET)
        console.error('TRAILCAST_LOGIN_SECRET is set, and replaces this secret when the server next starts.');
    },
  );

  command('webhook', "print the secret that signs a site's webhooks")
    .requiredOption('--site <name>', 'the site')
    .option('--renew', 'replace it first')
    .action(async (options: DatabaseOptions & { site: string; renew?: boolean }) => {
      const { dropWebhookSecret, webhookSecret } = await import('../../store/deliveries/index.js');
      const { getSite } = await import('../../store/sites/index.js');
      await withDatabase(options, async (database) => {
        const { name } = await getSite(database, options.site);
        if (options.renew) await dropWebhookSecret(database, name);
        console.log(await webhookSecret(database, name));
      });
    });
}
