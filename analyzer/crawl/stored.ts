import { realNamesOf } from '../../contract/page/seal.js';
import type { Site } from '../../contract/site/index.js';
import type { Snapshot } from '../../contract/snapshot.js';
import type { Database } from '../../store/database.js';
import { saveRealNames, sealKey } from '../../store/page-names/index.js';
import { latestCrawl, saveCrawl } from '../../store/snapshots/index.js';
import { type CrawlOptions, crawlSite } from './index.js';

/** Crawls a site and stores the snapshot. If no page can be read it throws, and the last snapshot stands. */
export async function crawlAndStore(
  database: Database,
  site: Site,
  options?: CrawlOptions,
): Promise<Snapshot> {
  const crawl = await crawlSite(site, await latestCrawl(database, site.name), options);
  const found = crawl.snapshot.pages.map(({ url }) => url);
  await saveRealNames(database, site.name, realNamesOf(found, site, await sealKey(database, site.name)));
  await saveCrawl(database, site.name, crawl);
  return crawl.snapshot;
}
