import type { Command } from 'commander';
import { sharedLink } from '../../contract/link.js';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';
import { addKeyCommands } from '../keys.js';
import { publicUrlOption, serviceUrl } from '../service.js';

const EXAMPLES = `
Examples:
  trailcast share add marketing --site shop
  trailcast share list
  trailcast share revoke 3f9a1c07b2`;

export function addShareCommand(program: Command): void {
  const share = program
    .command('share')
    .description("manage links that open one site's dashboard, read-only")
    .addHelpText('after', EXAMPLES);

  addDatabaseOptions(share.command('add'))
    .description('print a new link, which is shown only this once')
    .argument('<name>', 'who it is for')
    .requiredOption('--site <name>', 'the site that it opens')
    .addOption(publicUrlOption())
    .action(async (name: string, options: DatabaseOptions & { site: string; publicUrl?: string }) => {
      const { addToken } = await import('../../store/tokens/index.js');
      await withDatabase(options, async (database) => {
        const { key } = await addToken(database, { name, site: options.site }, 'link');
        console.log(sharedLink(await serviceUrl(database, options), key));
      });
    });

  addKeyCommands(share, 'link');
}
