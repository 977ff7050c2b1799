// npm run bench -- cluster [FOLDER] [--sessions N]... [--through-home] [--python PATH]
// Without a folder the traffic is simulated. --through-home starts every session on one page.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { trafficOf } from '../analyzer/core/traffic/build.js';
import { multiPageSessions } from '../analyzer/core/traffic/walks.js';
import { binaryOptions } from '../cli/database.js';
import { interleave, rounded } from './measure.js';
import { readDataSet, simulatedDataSet } from './traffic.js';

const PEER_PACKAGES = ['python', 'numpy', 'scipy', 'rapidfuzz', 'fastcluster'];
/** In a new process each time, so that compiling is paid for. It also chooses the cut and the medoids. */
const OURS = `
  const { cluster } = await import('${pathToFileURL(join(import.meta.dirname, '../dist/analyzer/cluster.js')).href}');
  const walks = JSON.parse(fs.readFileSync(0, 'utf8')).map((walk) => walk.map(String));
  const began = performance.now();
  cluster(walks);
  console.log(JSON.stringify([(performance.now() - began) / 1000, process.resourceUsage().maxRSS / 1024]));`;

function installedPython(): string {
  const prefix = join(binaryOptions().cacheDir, 'cluster-peer');
  const python = join(prefix, 'bin/python');
  if (!existsSync(python))
    execFileSync('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', ...PEER_PACKAGES]);
  return python;
}

export async function run(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      sessions: { type: 'string', multiple: true, default: ['6842', '20000'] },
      'through-home': { type: 'boolean' },
      python: { type: 'string' },
    },
  });
  const python = values.python ?? installedPython();
  const traffic = trafficOf(
    (positionals[0] ? await readDataSet(positionals[0]) : simulatedDataSet(70_000)).sessions,
  );
  const all = multiPageSessions(traffic).map((session) => {
    const walk = [...traffic.walks.at(session)];
    return values['through-home'] ? [0, ...walk.slice(1)] : walk;
  });
  const sizes = [];
  for (const count of values.sessions.map(Number)) {
    const input = JSON.stringify(all.slice(-count));
    const megabytes: Record<string, number> = {};
    const contender = (name: string, command: string, flags: string[]) => () => {
      const [seconds, peak] = JSON.parse(execFileSync(command, flags, { input, encoding: 'utf8' }));
      megabytes[name] = Math.round(peak);
      return seconds;
    };
    const { trailcast, peer } = await interleave(
      {
        trailcast: contender('trailcast', process.execPath, ['--input-type=module', '--eval', OURS]),
        peer: contender('peer', python, [join(import.meta.dirname, 'cluster-peer.py')]),
      },
      count > 10_000 ? 1 : 5,
    );
    const seconds = { trailcast: rounded(trailcast), peer: rounded(peer) };
    sizes.push({
      sessions: Math.min(count, all.length),
      seconds,
      megabytes,
      ratio: rounded(peer / trailcast),
    });
  }
  return { simulated: !positionals[0], sizes, ratio: sizes.at(-1)!.ratio };
}
