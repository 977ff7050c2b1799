// npm run bench -- nightly [SESSIONS]: `analyze --site` on simulated traffic, beside only reading its sessions.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { SESSIONS } from '../store/sessions/index.js';
import { interleave, rounded, secondsOf } from './measure.js';
import { withSeededSite } from './seeded.js';

const CLI = join(import.meta.dirname, '../dist/cli/main.js');
/** The job runs in a child of the command, and each of the two reports its own peak as it ends. */
const REPORT_MEMORY = `--import=data:text/javascript,${encodeURIComponent(
  'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))',
)}`;

export function run([count = '1000000', rounds = '1']: string[]) {
  return withSeededSite(
    { sessions: Number(count), pages: 10_000 },
    async ({ database, site, views, dataDir }) => {
      let kilobytes = 0;
      const seconds = await interleave(
        {
          read: () =>
            secondsOf(async () => {
              let read = 0;
              for await (const _ of database.collection(SESSIONS).find()) read++;
              if (read !== Number(count)) throw new Error(`Read ${read} sessions of ${count}.`);
            }),
          job: () =>
            secondsOf(() => {
              const env = {
                ...process.env,
                MONGODB_URI: '',
                TRAILCAST_DATA_DIR: dataDir,
                NODE_OPTIONS: REPORT_MEMORY,
              };
              const { status, stderr } = spawnSync(process.execPath, [CLI, 'analyze', '--site', site.name], {
                env,
                encoding: 'utf8',
              });
              if (status !== 0) throw new Error(stderr);
              kilobytes = Math.max(
                kilobytes,
                ...[...stderr.matchAll(/^peak (\d+)/gm)].map(([, peak]) => Number(peak)),
              );
            }),
        },
        Number(rounds),
      );
      return {
        simulated: true,
        sessions: Number(count),
        views,
        seconds: { read: rounded(seconds.read), job: rounded(seconds.job) },
        residentMegabytes: Math.round(kilobytes / 1024),
        timesTheRead: rounded(seconds.job / seconds.read),
        ratio: rounded(seconds.read / seconds.job),
      };
    },
  );
}
