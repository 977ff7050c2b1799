import type { Command } from 'commander';
import type { Sessionized } from '../../collector/files/index.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { UserError } from '../../support/errors.js';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';
import { addFileOptions, type FileOptions, readWithProgress, rulesOf } from '../files.js';
import { commandLine } from '../invocation.js';
import { StatusLine } from '../status-line.js';

interface ImportOptions extends FileOptions, DatabaseOptions {
  site?: string;
  dryRun?: boolean;
  json?: boolean;
}

async function dryRun(paths: string[], options: ImportOptions, site?: Site): Promise<Sessionized> {
  const reading = await readWithProgress(paths, { timeZone: site?.timeZone, ...options });
  const { sessionize } = await import('../../collector/files/index.js');
  const result = sessionize(reading, { rules: rulesOf(options, site) });
  const status = new StatusLine();
  for (const _ of result.batches)
    status.show(() => `Sorting: ${result.lineCounts.views.toLocaleString('en')} views`);
  status.clear();
  return result;
}

async function importInto(database: Database, paths: string[], options: ImportOptions): Promise<Sessionized> {
  const { getSite } = await import('../../store/sites/index.js');
  const site = await getSite(database, options.site!);
  if (options.dryRun) return dryRun(paths, options, site);
  const foreign = options.origin?.find((origin) => !site.origins.includes(origin));
  if (foreign)
    throw new UserError(
      `${foreign} is not an origin of "${site.name}"; add it to the site's settings first.`,
    );
  const reading = await readWithProgress(paths, { timeZone: site.timeZone, ...options });
  const { importReading } = await import('../../collector/files/import/index.js');
  const status = new StatusLine();
  return importReading(database, site, reading, {
    rules: rulesOf(options, site),
    onProgress: (views) => status.show(() => `Storing: ${views.toLocaleString('en')} views`),
  }).finally(() => status.clear());
}

async function runImport(paths: string[], options: ImportOptions): Promise<void> {
  if (!options.site && !options.dryRun) {
    throw new UserError('Name the site to fill with --site NAME, or only count with --dry-run.');
  }
  const result = await (options.site
    ? withDatabase(options, (database) => importInto(database, paths, options))
    : dryRun(paths, options));
  const { describeReading, summaryOf } = await import('../../collector/files/summary.js');
  if (options.json) {
    for (const warning of result.warnings()) console.error(`warning: ${warning}`);
    return console.log(JSON.stringify(summaryOf(result)));
  }
  console.log(describeReading(result));
  if (options.dryRun) console.log('Nothing was stored.');
  else if (result.lineCounts.views + result.lineCounts.events > 0)
    console.log(`For a report now, run: ${commandLine(`analyze --site ${options.site}`, options)}`);
}

export function addImportCommand(program: Command): void {
  const command = program
    .command('import')
    .description("fill a site's history from access logs or CSV exports")
    .argument('<files...>', 'files or folders, plain or gzipped; - is standard input')
    .option('--site <name>', 'the site to fill')
    .option('--dry-run', 'count views, events and sessions, and store nothing')
    .option('--json', 'print the summary as JSON');
  addDatabaseOptions(addFileOptions(command))
    .addHelpText(
      'after',
      `
The format is recognised by itself. Importing a file again adds only what is new.

Examples:
  trailcast import /var/log/nginx/access.log* --site shop
  trailcast import ga4-export.csv --dry-run
  trailcast import visits.csv --site shop --column url=Address --column visitor=Customer
  trailcast import odd.log --site shop --log-format '%t %a "%r" %>s "%{User-Agent}i"'`,
    )
    .action(runImport);
}
