import type { Command } from 'commander';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { UserError } from '../../support/errors.js';
import { machineZone } from '../../support/zone-names.js';
import {
  addDatabaseOptions,
  type DatabaseOptions,
  readIfAny,
  withAnyDatabase,
  withDatabase,
} from '../database.js';
import { commandLine } from '../invocation.js';
import { publicUrlOption, serviceUrl } from '../service.js';
import { addSettingFlags, changedSettings } from '../site-settings.js';

interface Options extends DatabaseOptions {
  origin?: string[];
  publicUrl?: string;
  json?: boolean;
}

async function tagOf(database: Database, name: string, options: Options): Promise<string> {
  const { scriptTag } = await import('../../contract/site/index.js');
  return scriptTag(await serviceUrl(database, options), name);
}

const schedule = (site: Site) => `${site.nightlyAt} ${site.timeZone}`;

async function add(name: string, options: Options): Promise<void> {
  if (!options.origin) throw new UserError("Give the site's address, such as --origin https://example.com.");
  const { parseSite } = await import('../../contract/site/index.js');
  const site = parseSite({ name, timeZone: machineZone(), ...changedSettings(options) });
  const tag = await withAnyDatabase(options, async (database) => {
    const { addSite } = await import('../../store/sites/index.js');
    await addSite(database, site);
    return tagOf(database, name, options);
  });
  console.error(
    `Added ${name}, with a report each day at ${schedule(site)}. Put this in the <head> of its pages:`,
  );
  console.log(tag);
}

async function readSites(database: Database) {
  const { listSites } = await import('../../store/sites/index.js');
  const { listRuns } = await import('../../store/runs/index.js');
  return Promise.all(
    (await listSites(database)).map(async (site) => ({
      ...site,
      lastRun: (await listRuns(database, site.name, 1)).at(0),
    })),
  );
}

async function list(options: Options): Promise<void> {
  const sites = (await readIfAny(options, readSites)) ?? [];
  if (options.json) return console.log(JSON.stringify(sites, undefined, 2));
  if (sites.length === 0)
    return console.error(
      `There are no sites; add one with: ${commandLine('site add NAME --origin URL', options)}`,
    );
  const rows = [
    ['NAME', 'ORIGINS', 'NIGHTLY', 'LAST RUN'],
    ...sites.map(({ lastRun, ...site }) => [
      site.name,
      site.origins.join(' '),
      schedule(site),
      lastRun
        ? [lastRun.startedAt.toISOString().replace(/:[^:]*$/, 'Z'), lastRun.outcome, lastRun.error].join(' ')
        : 'none',
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
}

async function set(database: Database, name: string, options: Options): Promise<void> {
  const { getSite, updateSite } = await import('../../store/sites/index.js');
  const site = await updateSite(database, name, changedSettings(options, await getSite(database, name)));
  console.log(JSON.stringify(site, undefined, 2));
}

async function tag(database: Database, name: string, options: Options): Promise<void> {
  const { getSite } = await import('../../store/sites/index.js');
  console.log(await tagOf(database, (await getSite(database, name)).name, options));
}

export function addSiteCommand(program: Command): void {
  const site = program.command('site').description('add, list and change sites');

  addDatabaseOptions(addSettingFlags(site.command('add')))
    .description('add a site and print its script tag')
    .argument('<name>', 'a short name, used in the script tag')
    .addOption(publicUrlOption())
    .addHelpText(
      'after',
      '\nExample:\n  trailcast site add shop --origin https://example.com --time-zone Europe/Madrid',
    )
    .action(add);

  addDatabaseOptions(site.command('list'))
    .description('list the sites, each with its last run')
    .option('--json', 'print every setting, as JSON')
    .action(list);

  addDatabaseOptions(addSettingFlags(site.command('set')))
    .description("change a site's settings, and print them all")
    .argument('<name>', 'the site')
    .addHelpText(
      'after',
      `
A repeatable flag replaces the whole list, and an empty value clears a setting.

Examples:
  trailcast site set shop --nightly-at 04:30 --exclude-path "/admin/*"
  trailcast site set shop --method paper --parameter rounds=500
  trailcast site set shop --mail-to "" --parameter rounds=`,
    )
    .action((name: string, options: Options) =>
      withDatabase(options, (database) => set(database, name, options)),
    );

  addDatabaseOptions(site.command('tag'))
    .description("print a site's script tag")
    .argument('<name>', 'the site')
    .addOption(publicUrlOption())
    .action((name: string, options: Options) =>
      withDatabase(options, (database) => tag(database, name, options)),
    );
}
