// npm run bench -- traffic [--views N] [--questions N] [--data-dir FOLDER]
import { deepStrictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Agent, get, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { withDatabase } from '../cli/database.js';
import { DIMENSIONS } from '../contract/traffic.js';
import { addressOf } from '../store/database.js';
import { erasePackedDays } from '../store/days/ledger.js';
import { addToken } from '../store/tokens/index.js';
import { indices, sum } from '../support/arrays.js';
import { seededRandom, shuffle } from '../support/random.js';
import { dayAt, isoDay } from '../support/zones.js';
import { site as simulated, SITE } from './collector/load.js';
import { median, rounded, secondsOf } from './measure.js';
import { aggregate, PEER_DIMENSIONS } from './traffic-peer.js';
import { DAYS, seed } from './traffic-seed.js';

const BEACONS_A_SECOND = 200;
const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';

/** Sends a steady stream of visits, whatever the answers do, and keeps how long each beacon waited. */
function startVisitors(url: string) {
  const agent = new Agent({ keepAlive: true });
  const waits: number[] = [];
  const began = Date.now().toString(36);
  let sent = 0;
  const timer = setInterval(() => {
    const [time, sentAt] = [Date.now(), performance.now()];
    const page = simulated.pages[sent % 500].url;
    // Fifty visits at a time, of eight beacons each.
    const session = `${began}-${Math.floor(sent / 400)}-${sent % 50}`;
    const events = [{ session, view: `v${sent++}`, time, url: SITE.origins[0] + page }];
    request(`${url}/beacon`, { method: 'POST', agent, headers: { 'User-Agent': BROWSER } }, (response) => {
      waits.push(response.resume().statusCode === 204 ? performance.now() - sentAt : Infinity);
    })
      .on('error', () => waits.push(Infinity))
      .end(JSON.stringify({ site: SITE.name, sentAt: time, events }));
  }, 1000 / BEACONS_A_SECOND);
  return {
    async p99During(work: () => Promise<unknown>) {
      waits.length = 0;
      await work();
      return rounded(waits.toSorted((a, b) => a - b)[Math.floor(0.99 * waits.length)]);
    },
    stop: () => clearInterval(timer),
  };
}

/** Lends a freshly started `serve` that is taking beacons, and adds its peak memory, where Linux records that. */
async function withBusyServe(database, work) {
  const { key } = await addToken(database, { name: 'bench' });
  const command = [
    join(import.meta.dirname, '../dist/cli/main.js'),
    'serve',
    '--port=0',
    '--no-jobs',
    '--rate-limit=0',
  ];
  const env = {
    ...process.env,
    MONGODB_URI: addressOf(database),
    TRAILCAST_LOGIN_SECRET: 'only for the benchmark',
  };
  const serve = spawn(process.execPath, command, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(serve, 'close');
  const [url] = /http\S+/.exec(String(await once(serve.stdout, 'data')))!;
  const visitors = startVisitors(url);
  const ask = async (path: string, parameters) => {
    const address = `${url}/api/v1/sites/${SITE.name}/${path}?${new URLSearchParams(parameters)}`;
    // Unlike `fetch`, this waits for as long as a busy machine takes to pack a year.
    const [response] = await once(get(address, { headers: { Authorization: `Bearer ${key}` } }), 'response');
    const body = await textOf(response);
    if (response.statusCode !== 200) throw new Error(body);
    return JSON.parse(body);
  };
  try {
    const figures = await work(ask, visitors);
    const status = process.platform === 'linux' ? readFileSync(`/proc/${serve.pid}/status`, 'utf8') : '';
    return { ...figures, residentMb: Math.round(Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024) };
  } finally {
    visitors.stop();
    serve.kill();
    await closed;
  }
}

/** Each has dates and a pair of filters of its own. They end by yesterday, so that both sides see the same visits. */
function drawQuestions(count: number, today: number, tables) {
  const random = seededRandom(1);
  const below = (limit: number) => Math.floor(random() * limit);
  const someName = (by: string) => {
    const { rows } = tables.find((table) => table.by === by);
    return rows[below(rows.length)].name;
  };
  return indices(count).map(() => {
    const days = 30 + below(DAYS - 30);
    const last = today - 1 - below(DAYS - days);
    const [by, ...filtered] = shuffle([...PEER_DIMENSIONS], random).slice(0, 3);
    const filters = Object.fromEntries(filtered.map((field) => [field, someName(field)]));
    return { from: isoDay(last - days + 1), to: isoDay(last), by, filters };
  });
}

const sorted = (rows) => rows.map(({ name, visits, views }) => `${name} ${visits} ${views}`).sort();
const millisecondsOf = async (work) => 1000 * (await secondsOf(work));

async function measure(database, views: number, questionCount: number) {
  const site = await seed(database, views);
  const today = dayAt(Date.now(), site.timeZone);
  const lastDays = (days: number) => ({ from: isoDay(today - days + 1), to: isoDay(today) });
  const everyTable = [...DIMENSIONS.map((by) => ['by', by]), ['limit', '10'], ['series', 'day']];
  const wholePage = (ask, days: number) => ask('traffic', [...Object.entries(lastDays(days)), ...everyTable]);

  await erasePackedDays(database, site.name);
  let year;
  const unpacked = await withBusyServe(database, async (ask, visitors) => {
    let seconds = 0;
    const p99Ms = await visitors.p99During(async () => {
      seconds = await secondsOf(
        async () =>
          (year = await ask('traffic', [...PEER_DIMENSIONS.map((by) => ['by', by]), ['limit', '4']])),
      );
    });
    return { seconds: rounded(seconds), p99Ms };
  });
  console.error(`With nothing packed: ${JSON.stringify(unpacked)}`);

  const questions = drawQuestions(questionCount, today, year.tables);
  const packed = await withBusyServe(database, async (ask, visitors) => {
    const afterRestartMs = {
      month: rounded(await millisecondsOf(() => wholePage(ask, 30))),
      thenYear: rounded(await millisecondsOf(() => wholePage(ask, DAYS + 1))),
    };
    const [ours, peers, live]: number[][] = [[], [], []];
    const answers: { rows: unknown }[] = [];
    const askFor = ({ filters, ...rest }) => ask('traffic', { ...rest, ...filters });
    const p99Ms = await visitors.p99During(async () => {
      for (const question of questions)
        ours.push(await millisecondsOf(async () => answers.push(await askFor(question))));
      for (const question of drawQuestions(200, today, year.tables))
        live.push(await millisecondsOf(() => askFor({ ...question, to: isoDay(today) })));
    });
    const others = {
      wholePageMonthMs: await millisecondsOf(() => wholePage(ask, 31)),
      wholePageYearMs: await millisecondsOf(() => wholePage(ask, DAYS)),
      exploreYearMs: await millisecondsOf(() =>
        ask('explore', { ...lastDays(DAYS), device: 'mobile', page: '/' }),
      ),
      funnelYearMs: await millisecondsOf(() => ask('funnel', { ...lastDays(DAYS), device: 'mobile' })),
    };
    for (const [index, question] of questions.entries()) {
      let rows;
      peers.push(await millisecondsOf(async () => (rows = await aggregate(database, site, question))));
      console.error(
        `${JSON.stringify(question)}: ${rounded(ours[index])} ms against ${rounded(peers[index])}`,
      );
      deepStrictEqual(sorted(answers[index].rows), sorted(rows));
    }
    return {
      afterRestartMs,
      ...Object.fromEntries(Object.entries(others).map(([name, time]) => [name, rounded(time)])),
      upToNowMs: rounded(median(live)),
      p99Ms,
      medianMs: rounded(median(ours)),
      peerMedianMs: rounded(median(peers)),
      leastRatio: rounded(Math.min(...peers.map((time, index) => time / ours[index]))),
      ratio: rounded(sum(peers) / sum(ours)),
    };
  });
  return { views: year.views, visits: year.visits, beaconsPerSecond: BEACONS_A_SECOND, unpacked, ...packed };
}

export async function run(args: string[]) {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ args, options: { views: text, questions: text, 'data-dir': text } });
  const dataDir = values['data-dir'] ?? mkdtempSync(join(tmpdir(), 'trailcast-bench-'));
  try {
    return await withDatabase({ dataDir }, (database) =>
      measure(database, Number(values.views ?? 10_000_000), Number(values.questions ?? 12)),
    );
  } finally {
    if (!values['data-dir']) rmSync(dataDir, { recursive: true });
  }
}
