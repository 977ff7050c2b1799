// npm run bench -- import [LOG] [--lines N] [--views-only] [--only dry-run|store]
// LOG is a plain Combined log; without it, one is simulated. --only makes one run, for time and memory.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { connectDatabase } from '../cli/database.js';
import { addSite } from '../store/sites/index.js';
import { timeCommand } from './command.js';
import { writeAccessLog } from './import/access-log.js';
import { interleave, rounded } from './measure.js';

function timed(command: string, args: string[]): { seconds: number; stdout: string } {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(command, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} failed: ${error?.message ?? stderr}`);
  return { seconds: (performance.now() - started) / 1000, stdout };
}

function trailcastImport(args: string[]) {
  const { seconds, megabytes, stdout } = timeCommand(['import', '--json', ...args]);
  const { lines, views, sessions } = JSON.parse(stdout);
  return {
    lines,
    views,
    sessions,
    seconds: rounded(seconds),
    residentMegabytes: megabytes,
  };
}

export async function run(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      lines: { type: 'string', default: '500000' },
      'views-only': { type: 'boolean' },
      only: { type: 'string' },
    },
  });
  const folder = mkdtempSync(join(tmpdir(), 'trailcast-bench-'));
  const dataDir = join(folder, 'data');
  const log = positionals[0] ?? join(folder, 'access.log');
  const connection = await connectDatabase({ dataDir });
  try {
    if (!positionals[0]) writeAccessLog(log, Number(values.lines), { assets: !values['views-only'] });
    const dryRun = () => trailcastImport([log, '--dry-run']);
    const store = (site: string) =>
      trailcastImport([log, '--site', site, '--data-dir', dataDir, '--mongodb-uri', '']);
    await addSite(connection.database, { name: 'bench', origins: ['https://www.example.com'] });
    if (values.only) return values.only === 'store' ? store('bench') : dryRun();

    const seconds = await interleave({
      goaccess: () =>
        timed('goaccess', [
          log,
          '--log-format=COMBINED',
          '--no-global-config',
          '--no-progress',
          '--process-and-exit',
        ]).seconds,
      dryRun: () => dryRun().seconds,
    });
    const [first, repeat] = [store('bench'), store('bench')];
    const perSecond = (time: number) => rounded(first.lines / time);
    return {
      ratio: rounded(seconds.goaccess / seconds.dryRun),
      lines: first.lines,
      views: first.views,
      linesPerSecond: {
        goaccess: perSecond(seconds.goaccess),
        dryRun: perSecond(seconds.dryRun),
        intoMongoDb: perSecond(first.seconds),
        intoMongoDbAgain: perSecond(repeat.seconds),
      },
      residentMegabytes: first.residentMegabytes,
    };
  } finally {
    await connection.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
