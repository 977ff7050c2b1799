import type { Command } from 'commander';
import type { Snapshot } from '../../contract/snapshot.js';
import { counted } from '../../support/spelling.js';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';
import { StatusLine } from '../status-line.js';

interface Options extends DatabaseOptions {
  site: string;
  json?: boolean;
  pages?: boolean;
}

function summarize({ pages, gone, changes, notes = [] }: Snapshot): string {
  const links = pages.reduce((sum, page) => sum + (page.links?.length ?? 0), 0);
  const lines = [`Found ${counted(pages.length, 'page')} with ${counted(links, 'link')}.`];
  if (gone.length > 0)
    lines.push(
      `Gone: ${gone.slice(0, 5).join(', ')}${gone.length > 5 ? ` and ${gone.length - 5} more` : ''}.`,
    );
  if (changes) {
    const { addedPages, removedPages, editedPages, addedLinks, removedLinks } = changes;
    lines.push(
      `Since the last crawl: ${counted(addedPages.length, 'page')} added, ${removedPages.length} removed and ` +
        `${editedPages.length} edited; ${counted(addedLinks.length, 'link')} added and ${removedLinks.length} removed.`,
    );
  }
  return [...lines, ...notes].join('\n');
}

async function crawl(options: Options): Promise<void> {
  const [{ crawlAndStore }, { getSite }] = await Promise.all([
    import('../../analyzer/crawl/stored.js'),
    import('../../store/sites/index.js'),
  ]);
  const status = new StatusLine();
  const onProgress = (done: number, total: number) => status.show(() => `Read ${done} of ${total} pages`);
  const snapshot = await withDatabase(options, async (database) =>
    crawlAndStore(database, await getSite(database, options.site), { onProgress }),
  ).finally(() => status.clear());
  if (options.pages) {
    for (const page of snapshot.pages) console.log(JSON.stringify(page));
    console.error(summarize(snapshot));
  } else if (options.json) console.log(JSON.stringify({ ...snapshot, pages: snapshot.pages.length }));
  else console.log(summarize(snapshot));
}

export function addCrawlCommand(program: Command): void {
  const command = program
    .command('crawl')
    .description("read a site's text and links now, and say what changed")
    .requiredOption('--site <name>', 'the site to crawl')
    .option('--json', 'print the number of pages and every change as JSON')
    .option('--pages', 'print the pages as JSON Lines, for "analyze --pages"')
    .addHelpText(
      'after',
      `
Examples:
  trailcast crawl --site shop
  trailcast crawl --site shop --pages > pages.jsonl`,
    );
  addDatabaseOptions(command).action(crawl);
}
