import { analyze } from '#dist/analyzer/analyze.js';
import { sampleSite, simulate, snapshotOf } from '#dist/demo/index.js';
import { expect, test } from 'vitest';
import { renderReport } from '../../report/index.js';

test.each(['colony', 'paper'])('a stored %s report renders whole, with titles for paths', async (method) => {
  const site = sampleSite();
  const { report } = await analyze(
    { sessions: simulate(site, { sessions: 1000 }), snapshot: snapshotOf(site) },
    { method, workers: 0, parameters: { rounds: 5, ants: 30 } },
  );
  const html = renderReport(JSON.parse(JSON.stringify(report)));
  expect(html).not.toMatch(/NaN|undefined|Infinity/);
  for (const title of [
    'Likely journeys',
    'The latest trial',
    'Convergence',
    'Text preference',
    'Preferred paths',
  ]) {
    expect(html).toContain(`<h3>${title}</h3>`);
  }
  expect(site.pages.filter(({ url }) => html.includes(`>${url}<`))).toEqual([]);
});
