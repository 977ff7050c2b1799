import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withDatabase } from '../cli/database.js';
import { generateSite, simulate, snapshotOf } from '../demo/index.js';
import { writeSessions } from '../store/sessions/index.js';
import { addSite } from '../store/sites/index.js';
import { saveCrawl } from '../store/snapshots/index.js';

/** Lends a local mongod that holds one simulated site, with its snapshot and so many sessions up to now. */
export async function withSeededSite({ sessions, pages }, work) {
  const dataDir = mkdtempSync(join(tmpdir(), 'trailcast-bench-'));
  try {
    return await withDatabase({ dataDir }, async (database) => {
      const site = await addSite(database, {
        name: 'bench',
        origins: ['https://www.example.com'],
        simulated: true,
      });
      const simulated = generateSite({ pages, seed: 1 });
      await saveCrawl(database, site.name, { snapshot: snapshotOf(simulated), memory: [] });
      const { views } = await writeSessions(
        database,
        site.name,
        simulate(simulated, { sessions, end: Date.now() }),
      );
      return work({ database, site, views, dataDir });
    });
  } finally {
    rmSync(dataDir, { recursive: true });
  }
}
