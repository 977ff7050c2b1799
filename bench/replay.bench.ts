// npm run bench -- replay FOLDER [NIGHTS] [DAYS]: a data set's last nights, each going on from the one before, beside
// training afresh. A night is DAYS long, and its window is 60 such nights.
import { analyze } from '#dist/analyzer/analyze.js';
import { unpackModel } from '#dist/analyzer/core/run/model.js';
import { loadPredictor } from '#dist/analyzer/predict.js';
import { DAY } from '../support/time.js';
import { rounded } from './measure.js';
import { readDataSet } from './traffic.js';

const WINDOW_NIGHTS = 60;

/** For each click of these sessions: the reciprocal of its page's rank among the first 20. */
function reciprocalRanks(model: Uint8Array, sessions): number[] {
  const predict = loadPredictor(model);
  return sessions.flatMap(({ views }) => {
    const pages = views.map(({ page }) => page).filter((page, at, all) => page !== all[at - 1]);
    return pages
      .slice(1, 21)
      .map(
        (next, at) =>
          1 / (predict(pages.slice(0, at + 1), 20).findIndex(({ url }) => url === next) + 1 || Infinity),
      );
  });
}

export async function run([folder, nights = '30', days = '1']: string[]) {
  if (!folder) throw new Error('Give a folder that holds views.csv.gz.');
  const { sessions, snapshot } = await readDataSet(folder);
  const night = Number(days) * DAY;
  const between = (from: number, to: number) =>
    sessions.filter(({ views }) => views[0].time >= from && views[0].time < to);
  const ways = {
    afresh: { seconds: 0, ranks: [] as number[], holdout: 0 },
    goingOn: { seconds: 0, ranks: [] as number[], holdout: 0 },
  };
  let previous;
  let [wentOn, leaks] = [0, 0];
  for (let left = Number(nights) + 1; left > 0; left--) {
    const now = sessions.at(-1)!.views[0].time - left * night;
    const input = { sessions: between(now - WINDOW_NIGHTS * night, now), snapshot, now };
    if (!previous) {
      previous = await analyze(input);
      continue;
    }
    const lastBefore = unpackModel(previous.model).learned.headStart.before;
    // Another seed than the last run's makes it start afresh, with all else the same.
    const results = {};
    for (const [way, seed] of [
      ['afresh', 2],
      ['goingOn', 1],
    ] as const) {
      const started = performance.now();
      const { report, model } = (results[way] = await analyze({ ...input, previous }, { seed }));
      ways[way].seconds += (performance.now() - started) / 1000;
      ways[way].holdout += report.accuracy.scoreboard.nextPage[0].mrr.value / Number(nights);
      ways[way].ranks.push(...reciprocalRanks(model, between(now, now + night)));
    }
    previous = results.goingOn;
    if (unpackModel(previous.model).learned.headStart.runs === 0) continue;
    wentOn++;
    if (lastBefore > Date.parse(previous.report.accuracy.scoreboard.from)) leaks++;
  }
  const summaryOf = ({ seconds, ranks, holdout }) => ({
    seconds: rounded(seconds),
    nextNightMrr: Number(((100 * ranks.reduce((sum, rank) => sum + rank)) / ranks.length).toFixed(2)),
    holdoutMrr: Number((100 * holdout).toFixed(2)),
  });
  return {
    nights: Number(nights),
    wentOn,
    leaks,
    clicks: ways.afresh.ranks.length,
    afresh: summaryOf(ways.afresh),
    goingOn: summaryOf(ways.goingOn),
    ratio: rounded(ways.afresh.seconds / ways.goingOn.seconds),
  };
}
