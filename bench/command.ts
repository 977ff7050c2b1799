import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const OWN_CHECKOUT = join(import.meta.dirname, '..');
/** A job runs in a child of the command, and each of the two reports its own peak as it ends. */
const REPORT_MEMORY = `--import=data:text/javascript,${encodeURIComponent(
  'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))',
)}`;

/** Runs a built checkout's command, and gives its time and the peak memory of its largest process. */
export function timeCommand(args: string[], { checkout = OWN_CHECKOUT, input = '' } = {}) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(checkout, 'dist/cli/main.js'), ...args],
    {
      env: { ...process.env, MONGODB_URI: '', NODE_OPTIONS: REPORT_MEMORY },
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    },
  );
  if (status !== 0) throw new Error(stderr);
  const peaks = [...stderr.matchAll(/^peak (\d+)/gm)].map(([, kilobytes]) => Number(kilobytes));
  return {
    seconds: (performance.now() - started) / 1000,
    megabytes: Math.round(Math.max(...peaks) / 1024),
    stdout,
  };
}
