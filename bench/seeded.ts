import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_LIMITS } from '../analyzer/crawl/limits.js';
import { withDatabase } from '../cli/database.js';
import { generateSite, simulate, snapshotOf } from '../demo/index.js';
import { writeSessions } from '../store/sessions/index.js';
import { addSite } from '../store/sites/index.js';
import { saveCrawl } from '../store/snapshots/index.js';

/**
 * Lends a local mongod that holds one simulated site, with its snapshot and so many sessions up to now.
 * Those of the last `heldBack` milliseconds wait for `addRest`. */
export async function withSeededSite({ sessions, pages, heldBack = 0 }, work) {
  const dataDir = mkdtempSync(join(tmpdir(), 'trailcast-bench-'));
  try {
    return await withDatabase({ dataDir }, async (database) => {
      const site = await addSite(database, {
        name: 'bench',
        origins: ['https://www.example.com'],
        simulated: true,
      });
      const simulated = generateSite({ pages, seed: 1 });
      const snapshot = snapshotOf(simulated);
      snapshot.pages = snapshot.pages.slice(0, DEFAULT_LIMITS.pages);
      await saveCrawl(database, site.name, { snapshot, memory: [] });
      const end = Date.now();
      const rest = [];
      function* earlier() {
        for (const session of simulate(simulated, { sessions, end })) {
          if (heldBack > 0 && session.views[0].time > end - heldBack) rest.push(session);
          else yield session;
        }
      }
      const { views } = await writeSessions(database, site.name, earlier());
      const addRest = async () => (await writeSessions(database, site.name, rest)).views;
      return work({ database, site, views, dataDir, addRest });
    });
  } finally {
    rmSync(dataDir, { recursive: true });
  }
}
