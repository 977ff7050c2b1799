// npm run bench -- sites [SITES] [SESSIONS]: the nights of many small simulated sites, one after another as a worker
// takes them, beside a process for each.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runNightly } from '../analyzer/nightly/index.js';
import { JobProcesses } from '../analyzer/nightly/processes.js';
import { withDatabase } from '../cli/database.js';
import { generateSite, simulate, snapshotOf } from '../demo/index.js';
import { writeSessions } from '../store/sessions/index.js';
import { addSite } from '../store/sites/index.js';
import { saveCrawl } from '../store/snapshots/index.js';
import { indices } from '../support/arrays.js';
import { rounded, secondsOf } from './measure.js';

/** The slow way is timed on this many further sites. */
const SITES_ALONE = 20;

export async function run([count = '200', sessions = '500']: string[]) {
  const dataDir = mkdtempSync(join(tmpdir(), 'trailcast-bench-'));
  const processes = new JobProcesses();
  try {
    return await withDatabase({ dataDir }, async (database) => {
      const sites = [];
      for (const seed of indices(Number(count) + SITES_ALONE)) {
        const site = await addSite(database, {
          name: `site-${seed}`,
          origins: [`https://site-${seed}.example`],
          simulated: true,
        });
        const simulated = generateSite({ pages: 60, seed });
        await saveCrawl(database, site.name, { snapshot: snapshotOf(simulated), memory: [] });
        await writeSessions(
          database,
          site.name,
          simulate(simulated, { sessions: Number(sessions), end: Date.now() }),
        );
        sites.push(site);
      }
      const secondsEach = async (some, options) =>
        (await secondsOf(async () => {
          for (const site of some) await runNightly(database, site, options);
        })) / some.length;
      const alone = await secondsEach(sites.slice(0, SITES_ALONE), {});
      const shared = await secondsEach(sites.slice(SITES_ALONE), { processes });
      return {
        simulated: true,
        sites: Number(count),
        totalSeconds: rounded(shared * Number(count)),
        secondsEach: { alone: rounded(alone), shared: rounded(shared) },
        ratio: rounded(alone / shared),
      };
    });
  } finally {
    processes.close();
    rmSync(dataDir, { recursive: true });
  }
}
