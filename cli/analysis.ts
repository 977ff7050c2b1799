import { basename } from 'node:path';
import { keepHeapSmall } from '../analyzer/heap.js';
import type { AnalyzeOptions } from '../analyzer/index.js';
import type { PageRules } from '../contract/page/index.js';
import type { Analysis } from '../contract/run.js';
import type { Snapshot } from '../contract/snapshot.js';
import { UserError } from '../support/errors.js';
import { type DatabaseOptions, withDatabase } from './database.js';
import { type FileOptions, readPagesFile, readSessionFiles } from './files.js';
import { stopSignal } from './lifecycle.js';

export interface SourceOptions extends FileOptions {
  pages?: string;
  crawl?: string;
  name?: string;
  simulated?: boolean;
}

async function snapshotOf(
  options: SourceOptions,
  rules: PageRules,
  { onProgress }: AnalyzeOptions,
): Promise<Snapshot | undefined> {
  if (options.pages)
    return { takenAt: Date.now(), pages: await readPagesFile(options.pages, rules, options), gone: [] };
  if (!options.crawl) return undefined;
  const { crawlSite } = await import('../analyzer/crawl/index.js');
  const progress = (done: number, total: number) => onProgress?.({ stage: 'Crawling', done, total });
  return (await crawlSite({ ...rules, origins: [options.crawl] }, undefined, { onProgress: progress }))
    .snapshot;
}

/** Empties the list as it goes, so that the sessions need not be held beside what is made of them. */
function* handedOver<Item>(items: Item[]): Generator<Item> {
  for (items.reverse(); items.length > 0;) yield items.pop()!;
}

export async function analyzeFiles(
  files: readonly string[],
  options: SourceOptions,
  settings: AnalyzeOptions,
): Promise<Analysis> {
  keepHeapSmall();
  const [{ analyze }, { sessions, intake, rules, snapshot }] = await Promise.all([
    import('../analyzer/analyze.js'),
    readSessionFiles(files, options, (learned) => snapshotOf(options, learned, settings)),
  ]);
  if (sessions.length === 0)
    throw new UserError('No page view is left to analyze; see above for what became of each line.');
  const origins = rules.origins.length > 0 || !options.crawl ? [...rules.origins] : [options.crawl];
  const name =
    options.name ??
    (origins.length > 0
      ? new URL(origins[0]).host
      : files[0] === '-'
        ? 'standard input'
        : basename(files[0]));
  const site = {
    name,
    origins,
    keepParameters: rules.keepParameters,
    timeZone: options.timeZone,
    simulated: options.simulated,
  };
  return analyze({ sessions: handedOver(sessions), intake, site, snapshot }, settings);
}

/** Runs tonight's job now, and gives what it published. */
export function analyzeStoredSite(
  name: string,
  options: DatabaseOptions,
  settings: AnalyzeOptions,
): Promise<Pick<Analysis, 'report' | 'model'>> {
  return withDatabase(options, async (database) => {
    const [{ runNightly }, { getSite }, { readModel, readReport }] = await Promise.all([
      import('../analyzer/nightly/index.js'),
      import('../store/sites/index.js'),
      import('../store/runs/index.js'),
    ]);
    const { id } = await runNightly(database, await getSite(database, name), {
      ...settings,
      signal: stopSignal(),
    });
    const [report, model] = await Promise.all([readReport(database, id), readModel(database, id)]);
    if (report && model) return { report, model };
    throw new UserError(`The run of "${name}" was erased as it ended; run it again.`);
  });
}
