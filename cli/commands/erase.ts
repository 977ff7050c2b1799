import { type Command, Option } from 'commander';
import { UserError } from '../../support/errors.js';
import { counted } from '../../support/spelling.js';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';
import { stopSignal } from '../lifecycle.js';
import { repeatable } from '../options.js';
import { StatusLine } from '../status-line.js';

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
  const [{ eraseSite }, { eraseVisits }, { getSite }] = await Promise.all([
    import('../../store/erase.js'),
    import('../../analyzer/nightly/erase.js'),
    import('../../store/sites/index.js'),
  ]);
  await withDatabase(options, async (database) => {
    const settings = await getSite(database, site);
    if (!ids)
      return console.log(
        `Erased the site "${site}" and its ${counted(await eraseSite(database, site), 'session')}.`,
      );
    const status = new StatusLine();
    const erased = await eraseVisits(database, settings, ids, {
      signal: stopSignal(),
      onProgress: ({ stage }) => status.show(() => `Analyzing the site without them: ${stage.toLowerCase()}`),
    }).finally(() => status.clear());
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
