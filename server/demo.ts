import { changesBetween } from '../analyzer/crawl/changes.js';
import { runNightly } from '../analyzer/nightly/index.js';
import type { Site } from '../contract/site/index.js';
import { BOOKING_GOAL } from '../demo/booking.js';
import { snapshotOf } from '../demo/site.js';
import { storyNights, storySessions } from '../demo/story.js';
import type { Database } from '../store/database.js';
import { eraseSite } from '../store/erase.js';
import { listRuns } from '../store/runs/index.js';
import { writeSessions } from '../store/sessions/index.js';
import { addSite, listSites } from '../store/sites/index.js';
import { saveCrawl } from '../store/snapshots/index.js';
import { DAY } from '../support/time.js';

export const DEMO_SITE = 'demo';

/** A name that is reserved for examples, for when the sample site is not being served. */
const UNSERVED_ORIGIN = 'https://larkfield.example';

export interface DemoOptions {
  /** Where the sample site is being served, if it is. */
  origin?: string;
  signal?: AbortSignal;
  onProgress?: (sentence: string) => void;
}

/** `demo`, unless a real site has that name. */
function freeName(sites: Site[]): string {
  const taken = new Set(sites.filter(({ simulated }) => !simulated).map(({ name }) => name));
  let name = DEMO_SITE;
  for (let number = 2; taken.has(name); number++) name = `${DEMO_SITE}-${number}`;
  return name;
}

async function build(database: Database, { origin, signal, onProgress }: DemoOptions): Promise<Site> {
  const now = Date.now();
  const nights = storyNights(now);
  const sites = await listSites(database);
  const name = freeName(sites);
  const existing = sites.find((site) => site.name === name);
  if (existing) {
    const published = (await listRuns(database, name)).filter(({ outcome }) => outcome === 'published');
    // Runs are listed newest first, and the story's last night is when the demo was made.
    const isFresh =
      published.length >= nights.length && now - published.at(-nights.length)!.startedAt.getTime() < DAY;
    if (isFresh && (!origin || existing.origins[0] === origin)) return existing;
    await eraseSite(database, name);
  }

  const site = await addSite(database, {
    name,
    origins: [origin ?? UNSERVED_ORIGIN],
    simulated: true,
    goals: [BOOKING_GOAL],
  });
  onProgress?.('Simulating four weeks of visitors');
  await writeSessions(database, name, storySessions(now));
  for (const [index, night] of nights.entries()) {
    onProgress?.(`Analyzing night ${index + 1} of ${nights.length}`);
    const changes = index > 0 ? changesBetween(nights[index - 1].site.pages, night.site.pages) : undefined;
    await saveCrawl(database, name, {
      snapshot: { ...snapshotOf(night.site, night.time), changes },
      memory: [],
    });
    await runNightly(database, site, { now: night.time, crawl: false, trigger: 'schedule', signal });
  }
  return site;
}

const underWay = new WeakMap<Database, Promise<Site>>();

/**
 * Adds the sample site as a simulated site of its own, with its traffic and its last nights' reports.
 * One that was finished within the last day is kept, and any other is made anew.
 */
export function setUpDemo(database: Database, options: DemoOptions = {}): Promise<Site> {
  const building =
    underWay.get(database) ?? build(database, options).finally(() => underWay.delete(database));
  underWay.set(database, building);
  return building;
}
