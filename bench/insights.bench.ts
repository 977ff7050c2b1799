import { taskPagesOf } from '../analyzer/core/goals/finish.js';
import { judgeBrokenSteps } from '../analyzer/core/insights/broken-links.js';
import { findInsights } from '../analyzer/core/insights/index.js';
import { trafficOf } from '../analyzer/core/traffic/build.js';
import { placesOf } from '../analyzer/core/traffic/fold.js';
import type { Traffic } from '../analyzer/core/traffic/index.js';
import { generateSite, simulate, snapshotOf } from '../demo/index.js';
import { interleave, rounded, secondsOf } from './measure.js';

/** The least that a plain report does: one count of each step, in a Map. */
function countStepsPlainly({ views, parent, pages }: Traffic): number {
  const counts = new Map<number, number>();
  for (let view = 0; view < parent.length; view++) {
    if (parent[view] < 0) continue;
    const step = views.items[parent[view]] * pages.size + views.items[view];
    counts.set(step, (counts.get(step) ?? 0) + 1);
  }
  return counts.size;
}

/** `npm run bench -- insights [SESSIONS] [PAGES]`, on simulated traffic and on a tenth of it. */
export async function run([sessions = '1000000', pages = '10000']: string[]) {
  const site = generateSite({ pages: Number(pages) });
  const snapshot = snapshotOf(site);
  const [traffic, tenth] = [1, 10].map((part) =>
    trafficOf(simulate(site, { sessions: Number(sessions) / part, days: 60 })),
  );
  const insightsOf = (some: Traffic) =>
    findInsights(
      { traffic: some, places: placesOf(some), whole: { traffic: some, goals: [] } },
      { snapshot, taskPages: taskPagesOf(some, []), brokenSteps: judgeBrokenSteps(some, snapshot) },
    );
  const seconds = await interleave({
    insights: () => secondsOf(() => insightsOf(traffic)),
    tenth: () => secondsOf(() => insightsOf(tenth)),
    plain: () => secondsOf(() => countStepsPlainly(traffic)),
  });
  return {
    ratio: rounded(seconds.plain / seconds.insights),
    views: traffic.parent.length,
    seconds: rounded(seconds.insights),
    secondsForATenth: rounded(seconds.tenth),
    plainSeconds: rounded(seconds.plain),
    bytes: JSON.stringify(insightsOf(traffic)).length,
  };
}
