// npm run bench -- during-job [SESSIONS]: the collector while its own `serve` runs the nightly job, beside idle.
import autocannon from 'autocannon';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listRuns } from '../store/runs/index.js';
import { requestRun } from '../store/runs/queue.js';
import { countSessions } from '../store/sessions/index.js';
import { addSite } from '../store/sites/index.js';
import { rounded } from './measure.js';
import { withSeededSite } from './seeded.js';

const LIVE = { name: 'live', origins: ['https://live.example'] };
const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';
const CONNECTIONS = 64;

let sent = 0;

/** Sends as fast as it is answered, a new session each time, until `ending` settles. */
async function load(url: string, ending: Promise<unknown>) {
  const setupRequest = (request) => {
    const event = {
      session: `s${sent++}`,
      view: 'v',
      time: Date.now(),
      url: `${LIVE.origins[0]}/${sent % 1000}`,
    };
    return { ...request, body: JSON.stringify({ site: LIVE.name, sentAt: event.time, events: [event] }) };
  };
  const cannon = autocannon({
    url,
    connections: CONNECTIONS,
    duration: 3600,
    requests: [{ method: 'POST', path: '/beacon', headers: { 'user-agent': BROWSER }, setupRequest }],
  });
  await ending.finally(() => cannon.stop());
  const { '2xx': acknowledged, non2xx, errors, duration, latency } = await cannon;
  if (non2xx + errors > 0) throw new Error(`${non2xx + errors} events were refused or not answered.`);
  return {
    acknowledged,
    perSecond: Math.round(acknowledged / duration),
    p99Ms: latency.p99,
    maxMs: latency.max,
  };
}

export function run([count = '100000']: string[]) {
  return withSeededSite({ sessions: Number(count), pages: 10_000 }, async ({ database, site, dataDir }) => {
    await addSite(database, LIVE);
    const command = [
      join(import.meta.dirname, '../dist/cli/main.js'),
      'serve',
      '--port',
      '0',
      '--rate-limit',
      '0',
    ];
    const env = {
      ...process.env,
      MONGODB_URI: '',
      TRAILCAST_DATA_DIR: dataDir,
      TRAILCAST_LOGIN_SECRET: 'only for the benchmark',
    };
    const serve = spawn(process.execPath, command, { env, stdio: ['ignore', 'pipe', 'inherit'] });
    const closed = once(serve, 'close');
    const nightly = async () => {
      await requestRun(database, site.name);
      for (;;) {
        const [latest] = await listRuns(database, site.name, 1);
        if (latest?.error) throw new Error(latest.error);
        if (latest?.finishedAt) return (+latest.finishedAt - +latest.startedAt) / 1000;
        await sleep(200);
      }
    };
    try {
      const [url] = /http\S+/.exec(String(await once(serve.stdout, 'data')))!;
      const warmUp = await load(url, sleep(2000));
      const idle = await load(url, sleep(5000));
      const job = nightly();
      const duringJob = await load(url, job);
      const acknowledged = warmUp.acknowledged + idle.acknowledged + duringJob.acknowledged;
      // The events on their way as each load stopped are stored too.
      const stored = await countSessions(database, LIVE.name);
      if (stored < acknowledged)
        throw new Error(`${acknowledged} events were acknowledged, but ${stored} stored.`);
      return {
        idle,
        duringJob,
        jobSeconds: rounded(await job),
        acknowledged,
        stored,
        ratio: rounded(duringJob.perSecond / idle.perSecond),
      };
    } finally {
      serve.kill();
      await closed;
    }
  });
}
