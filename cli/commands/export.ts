import { type Command, InvalidArgumentError } from 'commander';
import { DAY } from '../../support/time.js';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';

interface ExportOptions extends DatabaseOptions {
  site: string;
  from?: number;
  to?: number;
}

function day(text: string): number {
  const time = Date.parse(`${text}T00:00:00Z`);
  if (time >= 0 && new Date(time).toISOString().startsWith(`${text}T`)) return time;
  throw new InvalidArgumentError('Give a day such as 2026-03-31.');
}

async function exportViews(options: ExportOptions): Promise<void> {
  const [{ pipeline }, { toViewsCsv }, { readSessions }, { getSite }] = await Promise.all([
    import('node:stream/promises'),
    import('../../collector/files/export.js'),
    import('../../store/sessions/index.js'),
    import('../../store/sites/index.js'),
  ]);
  await withDatabase(options, async (database) => {
    const { name } = await getSite(database, options.site);
    const range = { from: options.from, to: options.to === undefined ? undefined : options.to + DAY };
    await pipeline(toViewsCsv(readSessions(database, name, range)), process.stdout, { end: false });
  });
}

export function addExportCommand(program: Command): void {
  const views = program
    .command('export')
    .description("write out a site's data")
    .command('views')
    .description('write every page view and event as CSV that analyze and import read back')
    .requiredOption('--site <name>', 'the site')
    .option('--from <day>', 'only sessions that began on this UTC day or later', day)
    .option('--to <day>', 'only sessions that began on this UTC day or earlier', day);
  addDatabaseOptions(views)
    .addHelpText(
      'after',
      `
Examples:
  trailcast export views --site shop > views.csv
  trailcast export views --site shop --from 2026-03-01 --to 2026-03-31 | gzip > march.csv.gz`,
    )
    .action(exportViews);
}
