import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { sessionsOver, viewsCsv } from '../helpers/sessions.js';

function folderWithViews() {
  const cwd = scratchFolder();
  const visits = Array.from({ length: 200 }, (_, index) =>
    index % 2 ? ['/a', '/hub', '/caf%C3%A9'] : ['/b', '/hub', '/tea'],
  );
  writeFileSync(join(cwd, 'views.csv'), viewsCsv(sessionsOver(visits)));
  return cwd;
}

test('a views file gives a report and a model that remembers where a visit came from', async () => {
  const cwd = folderWithViews();
  const analysis = await trailcast(['analyze', 'views.csv', '--out', 'run', '--journeys', '2'], { cwd });
  expect(analysis).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('report.html'),
    stderr: expect.stringContaining('Training'),
  });
  const { forecast } = JSON.parse(readFileSync(join(cwd, 'run/report.json'), 'utf8'));
  expect(forecast.journeys.map(({ pages }) => pages.join(' ')).sort()).toEqual([
    '/a /hub /café',
    '/b /hub /tea',
  ]);
  expect(readFileSync(join(cwd, 'run/report.html'), 'utf8')).toContain('/café');

  const input = '["/a","/hub/"]\r\n["/b","/hub"]\n["/never-seen"]\n';
  const { stdout } = await trailcast(['predict', '--run', 'run', '--top', '1'], { cwd, input });
  const answers = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(answers.map((answer) => answer.map(({ url }) => url))).toEqual([
    ['/café'],
    ['/tea'],
    [expect.any(String)],
  ]);
  expect(answers[0][0].probability).toBeGreaterThan(0.8);

  const bad = await trailcast(['predict', '--run', 'run'], { cwd, input: '["/a"]\n/b\n' });
  expect(bad).toMatchObject({ code: 1, stderr: expect.stringContaining('Line 2 is not a visit') });
});

test.each([
  [['analyze', 'views.csv'], '--out'],
  [['analyze', '--out', 'run'], 'files to analyze or --site'],
  [['analyze', 'absent.csv', '--out', 'run'], 'absent.csv'],
  [['analyze', 'views.csv', '--out', 'views.csv'], 'Cannot write to'],
  [['analyze', 'views.csv', '--out', 'run', '--journeys', 'many'], 'whole number'],
  [['analyze', 'views.csv', '--out', 'run', '--parameter', 'rounds=0.5'], '"rounds" must be a whole number'],
  [['predict', '--run', 'nowhere'], 'no model in nowhere'],
  [['predict'], '--run DIR or --site NAME'],
])('%j fails with one plain sentence', async (args, words) => {
  const { code, stdout, stderr } = await trailcast(args, { cwd: folderWithViews() });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(words)]);
});

test('--goal leads the summary and report.json, and a what-if answers in conversions', async () => {
  const cwd = folderWithViews();
  const { stdout } = await trailcast(['analyze', 'views.csv', '--goal', 'tea=/tea*', '--out', 'run'], {
    cwd,
  });
  expect(stdout).toMatch(
    /^Take note\n +The records end on .*\n\nThe main goal\n +100 visits \(50%\) reached “tea”/,
  );
  expect(JSON.parse(readFileSync(join(cwd, 'run/report.json'), 'utf8')).goals).toMatchObject([
    { name: 'tea', reached: 100, value: 0 },
  ]);
  const whatIf = await trailcast(['simulate', '--run', 'run', '--remove', '/hub', '/tea'], { cwd });
  expect(whatIf.stdout).toMatch(/Conversions of "tea": −\d/);
});
