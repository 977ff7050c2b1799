// npm run bench -- analyze CHECKOUT FOLDER...: `analyze` and 1,000 lines of `predict` on each data set, beside
// another version that has been built in CHECKOUT.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { spread } from '../support/arrays.js';
import { OWN_CHECKOUT, timeCommand } from './command.js';
import { geometricMean, interleave, rounded } from './measure.js';
import { readDataSet } from './traffic.js';

const PREDICTIONS = 1000;

async function compare(other: string, folder: string, scratch: string) {
  const pages = join(folder, 'pages.jsonl.gz');
  const files = [join(folder, 'views.csv.gz'), ...(existsSync(pages) ? ['--pages', pages] : [])];
  const megabytes = {};
  const both = (work: (checkout: string, name: string) => number) =>
    interleave({ theirs: () => work(other, 'theirs'), ours: () => work(OWN_CHECKOUT, 'ours') });
  const analysis = await both((checkout, name) => {
    const timed = timeCommand(['analyze', ...files, '--out', join(scratch, name)], { checkout });
    megabytes[name] = timed.megabytes;
    return timed.seconds;
  });
  const { sessions } = await readDataSet(folder);
  const visits = spread(sessions, PREDICTIONS).map(({ views }) =>
    JSON.stringify(views.map(({ page }) => page)),
  );
  const prediction = await both(
    (checkout, name) =>
      timeCommand(['predict', '--run', join(scratch, name)], { checkout, input: visits.join('\n') }).seconds,
  );
  const summary = ({ ours, theirs }) => ({
    ours: rounded(ours),
    theirs: rounded(theirs),
    ratio: rounded(theirs / ours),
  });
  return {
    set: basename(folder),
    seconds: summary(analysis),
    megabytes: summary(megabytes),
    predictSeconds: summary(prediction),
  };
}

export async function run([other, ...folders]: string[]) {
  if (folders.length === 0) throw new Error('Give a built checkout, and folders that hold views.csv.gz.');
  const scratch = mkdtempSync(join(tmpdir(), 'trailcast-bench-'));
  const sets = [];
  try {
    for (const folder of folders) sets.push(await compare(other, folder, scratch));
  } finally {
    rmSync(scratch, { recursive: true });
  }
  const meanOf = (figure: string) => geometricMean(sets.map((set) => set[figure].ratio));
  return {
    sets,
    lessMemory: meanOf('megabytes'),
    fasterPredictions: meanOf('predictSeconds'),
    ratio: meanOf('seconds'),
  };
}
