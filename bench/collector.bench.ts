// npm run bench -- collector [--stored VIEWS] [--rounds N] [--data-dir FOLDER] [--beside CHECKOUT]
// CHECKOUT holds another version, built, which then takes its turn too.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { binaryOptions } from '../cli/database.js';
import { simulate } from '../demo/index.js';
import { closeDatabase, openDatabase } from '../store/database.js';
import { holdLocalServer } from '../store/local/server.js';
import { writeSessions } from '../store/sessions/index.js';
import { addSite, findSite } from '../store/sites/index.js';
import { buildRequests, CONNECTIONS, sendAll, SITE, site } from './collector/load.js';
import { timeCommand } from './command.js';
import { interleave, median, rounded } from './measure.js';

const EVENTS_PER_ROUND = { trailcast: 100_000, other: 100_000, plain: 12_000 };

async function start(args, uri) {
  const env = { ...process.env, MONGODB_URI: uri, TRAILCAST_LOGIN_SECRET: 'only for the benchmark' };
  const child = spawn(process.execPath, args, { env, cwd: join(import.meta.dirname, '..') });
  const closed = once(child, 'close');
  let printed = '';
  const url = await new Promise((resolve, reject) => {
    const read = (text) => {
      const found = /listening on (\S+)\n/.exec((printed += text));
      if (found) resolve(found[1]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    void closed.then(() => reject(new Error(printed)));
  });
  return { url, pid: child.pid, stop: () => (child.kill(), closed) };
}

/** Linux records the peak. Elsewhere it is the present size. */
function residentMegabytes(pid) {
  const kilobytes =
    process.platform === 'linux'
      ? /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]
      : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)]);
  return Math.round(Number(kilobytes) / 1024);
}

/** A view that has engaged time stands for two events. */
async function countEvents(database, filter, engaged) {
  const [sum] = await database
    .collection('sessions')
    .aggregate([
      { $match: filter },
      { $project: { view: { $objectToArray: '$views' } } },
      { $unwind: '$view' },
      { $group: { _id: null, events: { $sum: { $cond: [engaged, 2, 1] } } } },
    ])
    .toArray();
  return sum?.events ?? 0;
}

/** Tops the database up to so many imported views. */
export async function fill(database, wanted) {
  const progress = database.collection('bench');
  let { views = 0, batches = 0 } = (await progress.findOne()) ?? {};
  while (views < wanted) {
    batches++;
    const sessions = [...simulate(site, { sessions: 50_000, seed: -batches })];
    const renamed = sessions.map((session) => ({ ...session, id: `${batches}-${session.id}` }));
    views += (await writeSessions(database, SITE.name, renamed)).views;
    await progress.replaceOne({}, { views, batches }, { upsert: true });
    console.error(`${views} views stored`);
  }
  return views;
}

export async function run(args) {
  const text = { type: 'string' };
  const { values } = parseArgs({
    args,
    options: { stored: text, rounds: text, 'data-dir': text, beside: text },
  });
  const dataDir = values['data-dir'] ?? mkdtempSync(join(tmpdir(), 'trailcast-bench-'));
  const endings: (() => unknown)[] = values['data-dir'] ? [] : [() => rmSync(dataDir, { recursive: true })];
  try {
    const mongod = await holdLocalServer({ ...binaryOptions(), dataDir });
    endings.unshift(() => mongod.release());
    const uriOf = (name) => mongod.uri.replace(/\/trailcast$/, `/bench-${name}`);
    const database = await openDatabase(uriOf('trailcast'));
    endings.unshift(() => closeDatabase(database));
    if (!(await findSite(database, SITE.name))) await addSite(database, SITE);
    const viewsBefore = await fill(database, Number(values.stored ?? 0));
    const plainDatabase = database.client.db('bench-plain');
    await plainDatabase.dropDatabase();

    const serve = ['serve', '--port', '0', '--trust-proxy', 'loopback'];
    const commands = {
      trailcast: ['dist/cli/main.js', ...serve],
      plain: ['--import', 'tsx', 'bench/collector/plain.ts'],
    };
    if (values.beside) {
      await database.client.db('bench-other').dropDatabase();
      timeCommand(['site', 'add', SITE.name, '--origin', SITE.origins[0], '--mongodb-uri', uriOf('other')], {
        checkout: values.beside,
      });
      commands.other = [join(values.beside, 'dist/cli/main.js'), ...serve];
    }
    const servers = {};
    for (const [name, command] of Object.entries(commands)) {
      servers[name] = await start(command, uriOf(name));
      endings.unshift(servers[name].stop);
    }

    const began = Date.now();
    const sent = { trailcast: 0, plain: 0, other: 0 };
    const tails = { trailcast: [], plain: [], other: [] };
    let seed = 0;
    const round = async (name, count = EVENTS_PER_ROUND[name]) => {
      const { perSecond, p99 } = await sendAll(servers[name].url, buildRequests(count, ++seed));
      sent[name] += count;
      tails[name].push(p99);
      return perSecond;
    };
    for (const name of Object.keys(servers)) {
      await round(name, EVENTS_PER_ROUND[name] / 2);
      tails[name] = [];
    }
    const rates = await interleave(
      Object.fromEntries(Object.keys(servers).map((name) => [name, () => round(name)])),
      Number(values.rounds ?? 3),
    );

    const stored = {
      trailcast: await countEvents(
        database,
        { site: SITE.name, start: { $gte: began }, via: null },
        { $first: '$view.v' },
      ),
      plain: await countEvents(plainDatabase, {}, '$view.v.engagedMs'),
    };
    // The baseline loses a view's engaged time where its two events overtake each other.
    if (stored.trailcast !== sent.trailcast || stored.plain < 0.99 * sent.plain) {
      throw new Error(`Sent ${JSON.stringify(sent)}, but stored ${JSON.stringify(stored)}.`);
    }
    return {
      connections: CONNECTIONS,
      viewsBefore,
      eventsStored: stored.trailcast,
      eventsPerSecond: Math.round(rates.trailcast),
      plainEventsPerSecond: Math.round(rates.plain),
      otherEventsPerSecond: rates.other && Math.round(rates.other),
      p99Ms: rounded(median(tails.trailcast)),
      plainP99Ms: rounded(median(tails.plain)),
      residentMb: residentMegabytes(servers.trailcast.pid),
      ratio: rounded(rates.trailcast / rates.plain),
    };
  } finally {
    for (const end of endings) await end();
  }
}
