import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readPagesFile, readSessionFiles } from '../cli/files.js';
import type { Session } from '../contract/session.js';
import type { Snapshot } from '../contract/snapshot.js';
import { generateSite, simulate, snapshotOf } from '../demo/index.js';

export interface DataSet {
  sessions: Session[];
  snapshot?: Snapshot;
}

/** A folder with `views.csv.gz` and, if the site's text is known, `pages.jsonl.gz`. */
export async function readDataSet(folder: string): Promise<DataSet> {
  const pages = join(folder, 'pages.jsonl.gz');
  const { sessions, snapshot } = await readSessionFiles([join(folder, 'views.csv.gz')], {}, async (rules) =>
    existsSync(pages) ? { takenAt: 0, pages: await readPagesFile(pages, rules), gone: [] } : undefined,
  );
  return { sessions: sessions.sort((a, b) => a.views[0].time - b.views[0].time), snapshot };
}

export function simulatedDataSet(sessions: number): DataSet {
  const site = generateSite({ pages: 4000, seed: 1 });
  return { sessions: [...simulate(site, { sessions })], snapshot: snapshotOf(site) };
}
