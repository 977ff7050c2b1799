import { type Command, InvalidArgumentError, Option } from 'commander';
import type { AnalyzeOptions } from '../../analyzer/index.js';
import { parseGoals } from '../../contract/goal.js';
import {
  type Method,
  METHODS,
  MOST_JOURNEYS,
  PAPER_PARAMETERS,
  parseParameters,
} from '../../contract/method.js';
import { parseSections } from '../../contract/site/sections.js';
import { GENERAL_SETTINGS } from '../../contract/site/settings.js';
import { UserError } from '../../support/errors.js';
import type { SourceOptions } from '../analysis.js';
import { addDatabaseOptions, type DatabaseOptions } from '../database.js';
import { addFileOptions } from '../files.js';
import { assignment, repeatable, wholeNumber } from '../options.js';
import { StatusLine } from '../status-line.js';

interface Options extends SourceOptions, DatabaseOptions {
  site?: string;
  out?: string;
  method?: Method;
  goal?: string[];
  section?: string[];
  journeys?: number;
  seed?: number;
  workers?: number;
  parameter?: Record<string, number | undefined>;
}

function origin(url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new InvalidArgumentError('Give an address such as https://example.com.');
}

async function run(files: string[], options: Options): Promise<void> {
  const {
    site,
    out,
    method,
    goal: goals,
    section: sections,
    journeys,
    seed,
    workers,
    parameter = {},
  } = options;
  if ((site === undefined) === (files.length === 0))
    throw new UserError('Give either files to analyze or --site NAME.');
  if (site === undefined && out === undefined)
    throw new UserError('Say where to write the report, such as --out report.');
  const parameters = Object.fromEntries(
    Object.entries(parameter).filter((entry): entry is [string, number] => entry[1] !== undefined),
  );
  parseParameters(parameters);
  parseGoals(goals ?? []);
  parseSections(sections ?? []);
  const [{ analyzeFiles, analyzeStoredSite }, { createRunFolder, writeRunFolder }] = await Promise.all([
    import('../analysis.js'),
    import('../run-folder.js'),
  ]);
  if (out !== undefined) await createRunFolder(out);

  const status = new StatusLine();
  let lastStage: string | undefined;
  const onProgress: AnalyzeOptions['onProgress'] = ({ stage, done, total }) => {
    if (stage === lastStage) return status.show(() => `${stage}: ${done} of ${total}`);
    status.clear();
    console.error(`${(lastStage = stage)}...`);
  };

  const settings = {
    method,
    goals,
    sections,
    journeys,
    seed,
    workers,
    parameters,
    onProgress,
  };
  const analysis = await (
    site === undefined ? analyzeFiles(files, options, settings) : analyzeStoredSite(site, options, settings)
  ).finally(() => status.clear());

  const { summarize } = await import('../../report/index.js');
  const path = out === undefined ? undefined : await writeRunFolder(out, analysis);
  // Titles are the site's text, and must not drive the terminal.
  for (const { heading, sentences } of summarize(analysis.report)) {
    console.log(
      `${heading}\n${sentences.map((sentence) => `  ${sentence.replace(/\p{Cc}/gu, ' ')}\n`).join('')}`,
    );
  }
  console.log(path ? `The report is in ${path}` : 'The report is on the dashboard.');
}

const parameterHelp = (): string =>
  Object.entries(PAPER_PARAMETERS)
    .map(([name, parameter]) => `  ${`${name}=${parameter.default}`.padEnd(22)}${parameter.help}`)
    .join('\n');

export function addAnalyzeCommand(program: Command): void {
  const fileOnly = (flags: string, help: string): Option => new Option(flags, help).conflicts('site');
  const command = program
    .command('analyze')
    .description("forecast from logs or CSV files without a database, or run a site's nightly job now")
    .argument('[files...]', 'logs, CSV files or folders, gzipped or not; - for standard input')
    .option('--site <name>', 'analyze this site from the database')
    .option('--out <folder>', 'where to write report.html, report.json and the model')
    .addOption(fileOnly('--pages <file>', "the site's text and links, as JSON Lines").conflicts('crawl'))
    .addOption(fileOnly('--crawl <url>', 'take text and links from the live site').argParser(origin))
    .addOption(fileOnly('--name <name>', 'what the report calls the site'))
    .addOption(fileOnly('--simulated', 'say in the report that the traffic is simulated'))
    .addOption(
      new Option('--method <method>', "how to forecast (default: colony, or the site's)").choices(METHODS),
    )
    .option(
      GENERAL_SETTINGS.goals.flag,
      `${GENERAL_SETTINGS.goals.help} (repeatable; default: guessed, or the site's)`,
      repeatable,
    )
    .option(
      GENERAL_SETTINGS.sections.flag,
      `${GENERAL_SETTINGS.sections.help} (repeatable; default: found, or the site's)`,
      repeatable,
    )
    .option(
      '--journeys <count>',
      'how many journeys to forecast (default: 20)',
      wholeNumber(1, MOST_JOURNEYS),
    )
    .option('--seed <number>', 'of all random choices (default: 1)', wholeNumber(0, 2 ** 32 - 1))
    .option('--workers <count>', 'threads to train on (default: one a core, up to 8)', wholeNumber(1, 256))
    .option('--parameter <name=value>', "one of the papers' parameters (repeatable)", assignment)
    .addHelpText(
      'after',
      () => `
Parameters of the papers, with their defaults:
${parameterHelp()}

Examples:
  trailcast analyze access.log --crawl https://example.com --out report
  trailcast analyze views.csv --pages pages.jsonl --out report --method paper --parameter rounds=100
  trailcast analyze events.csv --goal purchase=event:checkout_completed --out report
  trailcast analyze --site shop`,
    );
  addDatabaseOptions(addFileOptions(command)).action(run);
}
