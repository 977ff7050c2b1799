import { analyze, loadOutcomePredictor, loadPredictor } from '#dist/analyzer/index.js';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { SHOP_GOALS, shopVisits } from '../helpers/shop-visits.js';

test('predict takes pages or a visit, and gives next pages or outcomes, a line for each', async () => {
  const { model } = await analyze({ sessions: shopVisits(300) }, { goals: SHOP_GOALS, workers: 0 });
  const folder = scratchFolder();
  writeFileSync(join(folder, 'model.bin'), model);
  const visits = [['/', '/item'], { source: 'newsletter', views: [{ page: '/', time: 0, events: ['add'] }] }];
  const linesOf = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
  const predict = (flags, input) => trailcast(['predict', '--run', folder, ...flags], { input });
  const [outcomes, next, bad] = await Promise.all([
    predict(['--outcomes'], linesOf(visits)),
    predict([], linesOf(visits)),
    predict(['--outcomes'], '["/"]\n\n{"views":[{"page":"/","time":"noon"}]}\n'),
  ]);
  expect(outcomes.stdout).toBe(linesOf(visits.map(loadOutcomePredictor(model))));
  expect(outcomes.stdout).toMatch(/^\{"leave":0\.\d+,"goals":\{"order":0\.\d+,"cart":0\.\d+\}\}\n/);
  expect(next.stdout).toBe(linesOf(visits.map((visit) => loadPredictor(model)(visit))));
  expect(bad).toMatchObject({ code: 1, stderr: expect.stringContaining('Line 3 has a bad time') });
});
