import { type Command, Option } from 'commander';
import { UserError } from '../../support/errors.js';
import { counted } from '../../support/spelling.js';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';
import { repeatable } from '../options.js';

interface EraseOptions extends DatabaseOptions {
  site: string;
  session?: string[];
  all?: boolean;
}

const EXAMPLES = `
Examples:
  trailcast erase --site shop --session mjw3k2p1x8f0c4qa   the id is in the visitor's _tc_shop cookie
  trailcast erase --site shop --all`;

async function erase(options: EraseOptions): Promise<void> {
  const { site, session: ids, all } = options;
  if (!ids && !all) throw new UserError('Say what to erase: --session ID, or --all for the whole site.');
  const [{ eraseSite }, { eraseSessions }, { getSite }] = await Promise.all([
    import('../../store/erase.js'),
    import('../../store/sessions/index.js'),
    import('../../store/sites/index.js'),
  ]);
  await withDatabase(options, async (database) => {
    await getSite(database, site);
    if (!ids)
      return console.log(
        `Erased the site "${site}" and its ${counted(await eraseSite(database, site), 'session')}.`,
      );
    const erased = await eraseSessions(database, site, ids);
    if (erased === 0) {
      throw new UserError(
        `"${site}" has no such session; "trailcast export views --site ${site}" lists them.`,
      );
    }
    const missing = new Set(ids).size - erased;
    console.log(`Erased ${counted(erased, 'session')}${missing > 0 ? `; ${missing} did not exist` : ''}.`);
  });
}

export function addEraseCommand(program: Command): void {
  const command = program
    .command('erase')
    .description('erase sessions, or a whole site, for good')
    .requiredOption('--site <name>', 'the site')
    .option('--session <id>', 'a session to erase (may be repeated)', repeatable)
    .addOption(
      new Option('--all', 'erase the site with its sessions, crawls and reports').conflicts('session'),
    );
  addDatabaseOptions(command).addHelpText('after', EXAMPLES).action(erase);
}
