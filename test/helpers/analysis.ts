// The built code, because the test runner's transform slows the tight loops of training.
import { analyze } from '#dist/analyzer/analyze.js';
import { sampleSite, simulate, snapshotOf } from '../../demo/index.js';
import { claimNow, publishRun } from '../../store/runs/queue.js';

export const HOSTILE_TITLE = '<script>alert(1)</script>';
export const FORMULA = '=1+1';

/** A real analysis of the sample site, whose titles and sources are as hostile as a visitor could make them. */
export function analyzeHostileSample(origin = 'https://shop.example', visits = 600) {
  const sample = sampleSite();
  const snapshot = snapshotOf(sample);
  const pages = snapshot.pages.map((page) => ({ ...page, title: `${HOSTILE_TITLE} ${page.title}` }));
  const sessions = [...simulate(sample, { sessions: visits })].map((session, index) => ({
    ...session,
    source: index % 2 ? FORMULA : session.source,
  }));
  const site = { name: 'shop', origins: [origin], timeZone: 'UTC', simulated: true };
  return analyze({ sessions, snapshot: { ...snapshot, pages }, site }, { workers: 0 });
}

export async function publish(database, site, analysis, at = new Date()) {
  return publishRun(
    database,
    await claimNow(database, { site, trigger: 'schedule', startedAt: at }),
    analysis,
    at,
  );
}
