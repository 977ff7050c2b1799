// npm run bench -- interfaces [SESSIONS] [PAGES]: the commands, pages and API routes that read a site, on a simulated site with a report.
import { join } from 'node:path';
import { latestRun, readReport } from '../store/runs/index.js';
import { readSessions } from '../store/sessions/index.js';
import { indices } from '../support/arrays.js';
import { DAY } from '../support/time.js';
import { OWN_CHECKOUT, timeCommand } from './command.js';
import { median, rounded, secondsOf } from './measure.js';
import { withSeededSite } from './seeded.js';
import { withServer } from './served.js';

const REPEATS = 7;
const VISITS = 1000;

async function firstSessions(database, site: string) {
  const sessions = [];
  for await (const session of readSessions(database, site)) if (sessions.push(session) === VISITS) break;
  return sessions;
}

function timeCommands(site: string, dataDir: string, sessions, [from, to]: string[]) {
  const input = sessions.map(({ views }) => JSON.stringify(views.map(({ page }) => page))).join('\n');
  const ofSite = ['--site', site];
  const commands = {
    'site list': ['site', 'list'],
    predict: ['predict', ...ofSite],
    'predict --outcomes': ['predict', '--outcomes', ...ofSite],
    simulate: ['simulate', '--remove', from, to, ...ofSite],
    'export views': ['export', 'views', ...ofSite],
    backup: ['backup', join(dataDir, 'backup')],
  };
  return Object.fromEntries(
    Object.entries(commands).map(([name, args]) => [
      name,
      rounded(timeCommand([...args, '--data-dir', dataDir], { input }).seconds),
    ]),
  );
}

/** In milliseconds: the first answer, and the median of the next. */
async function timeRoutes(
  get: (path: string) => Promise<unknown>,
  site: string,
  sessions,
  [from, to]: string[],
) {
  const [pages, api] = [`/sites/${site}`, `/api/v1/sites/${site}`];
  const run = `${api}/runs/latest`;
  const day = (time: number) => new Date(time).toISOString().slice(0, 10);
  const dates = `from=${day(Date.now() - 28 * DAY)}&to=${day(Date.now())}`;
  const link = new URLSearchParams({ change: 'remove', from, to });
  const paths = [
    '/metrics',
    `/api/next?site=${site}&page=/`,
    ...['', '/traffic', '/explore', '/explore?run=latest', `/what-if?${link}`].map((page) => pages + page),
    ...['/runs', '/data'].map((page) => pages + page),
    ...['/intake', `/traffic?${dates}&by=entry`, `/explore?${dates}`].map((route) => api + route),
    ...['/report', '/tables/journeys.csv', '/explore?page=/', `/what-if?${link}`].map((route) => run + route),
  ];
  const timed = async (path: string) => rounded(1000 * (await secondsOf(() => get(path))));
  const times = {};
  const timeEach = async (name: string, [first, ...others]: string[]) => {
    const later = [];
    times[name] = [await timed(first)];
    for (const path of others) later.push(await timed(path));
    times[name].push(median(later));
  };
  for (const path of paths)
    await timeEach(
      path.replace(/[?&](from|change)=.*/, ''),
      indices(1 + REPEATS).map(() => path),
    );
  await timeEach(
    'predict',
    sessions.map(
      ({ views }) =>
        `${run}/predict?${new URLSearchParams(views.slice(0, 10).map(({ page }) => ['page', page]))}`,
    ),
  );
  await timeEach(
    'outcomes',
    sessions.map(({ id }) => `${api}/sessions/${id}/outcomes`),
  );
  return times;
}

export function run([count = '100000', pages = '10000']: string[]) {
  return withSeededSite(
    { sessions: Number(count), pages: Number(pages) },
    async ({ database, site: { name }, dataDir }) => {
      timeCommand(['analyze', '--site', name, '--data-dir', dataDir]);
      const report = await readReport(database, (await latestRun(database, name)).id);
      const link = report.forecast.journeys[0].pages;
      const sessions = await firstSessions(database, name);
      const commandSeconds = timeCommands(name, dataDir, sessions, link);
      const token = timeCommand(['token', 'add', 'bench', '--data-dir', dataDir]).stdout.trim();
      const serve = [
        join(OWN_CHECKOUT, 'dist/cli/main.js'),
        'serve',
        '--port',
        '0',
        '--no-jobs',
        '--data-dir',
        dataDir,
      ];
      const routeMilliseconds = await withServer(serve, (url) =>
        timeRoutes(
          async (path) => {
            const response = await fetch(url + path, {
              headers: { authorization: `Bearer ${token}` },
              redirect: 'follow',
            });
            const body = await response.text();
            if (!response.ok || response.url.includes('/login'))
              throw new Error(`${path} gave ${response.status}: ${body.slice(0, 200)}`);
          },
          name,
          sessions,
          link,
        ),
      );
      return { simulated: true, sessions: Number(count), commandSeconds, routeMilliseconds };
    },
  );
}
