// npm run bench -- accuracy [FOLDER...] [--method paper]
// Trains on the earliest 80% of each data set's sessions, and scores the rest beside two ways of counting.
import { analyze, loadPredictor } from '#dist/analyzer/index.js';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import type { Journey } from '../contract/report/index.js';
import type { Session } from '../contract/session.js';
import { sum } from '../support/arrays.js';
import { plainSimilarity } from '../test/plain/cluster.js';
import { countWalks, type Ranker } from './accuracy/baselines.js';
import { geometricMean, rounded } from './measure.js';
import { type DataSet, readDataSet, simulatedDataSet } from './traffic.js';

const TRAINING_SHARE = 0.8;
const MOST_SCORED = 2500;
const CLICKS_A_SESSION = 20;
const TOP = 20;
/** A page is cold while fewer clicks than this have left it. */
const COLD_CLICKS = 5;
const THRESHOLDS = [0.5, 0.6, 0.7];

type Scores = Record<string, number>;

const mean = (values: number[]): number => sum(values) / values.length;

/** The pages of each session that has two or more, without reloads. */
function walksIn(sessions: Session[]): string[][] {
  return sessions
    .map(({ views }) => views.map(({ page }) => page).filter((page, at, pages) => page !== pages[at - 1]))
    .filter((pages) => pages.length > 1);
}

function scoreNextPages(rank: Ranker, walks: string[][], isCold: (page: string) => boolean): Scores {
  const clicks = walks.flatMap((walk) =>
    walk.slice(1, CLICKS_A_SESSION + 1).map((next, step) => ({
      reciprocal:
        1 /
        (rank(walk.slice(0, step + 1))
          .slice(0, TOP)
          .indexOf(next) + 1 || Infinity),
      cold: isCold(walk[step]),
    })),
  );
  return {
    hit1: mean(clicks.map(({ reciprocal }) => Number(reciprocal === 1))),
    mrr: mean(clicks.map(({ reciprocal }) => reciprocal)),
    coldMrr: mean(clicks.filter(({ cold }) => cold).map(({ reciprocal }) => reciprocal)),
  };
}

function scoreJourneys(journeys: string[][], walks: string[][]): Scores {
  const explained = (count: number, thresholds: number[]) =>
    mean(
      walks.flatMap((walk) => {
        const best = Math.max(...journeys.slice(0, count).map((journey) => plainSimilarity(walk, journey)));
        return thresholds.map((threshold) => Number(best >= threshold - 1e-9));
      }),
    );
  return {
    journeys20: explained(20, THRESHOLDS),
    journeys100: explained(100, THRESHOLDS),
    journeys20At06: explained(20, [0.6]),
  };
}

/** Whether the first journeys are routes that people take, and how far their shares were from the later walks'. */
function scoreShares(journeys: Journey[], earlier: string[][], later: string[][]): Scores {
  const spelled = (pages: string[]): string => `\n${pages.join('\n')}\n`;
  const [before, after] = [earlier, later].map((walks) => {
    const texts = walks.map(spelled);
    return journeys
      .map(({ pages }) => spelled(pages))
      .map((route) => texts.filter((text) => text.includes(route)).length);
  });
  const error = (shares: number[]): number =>
    sum(shares.map((share, at) => Math.abs(share * later.length - after[at]))) / sum(after);
  return {
    fewestTakers: Math.min(...before),
    shareError: error(journeys.map(({ share }) => share.expected)),
    countingError: error(before.map((takers) => takers / earlier.length)),
  };
}

async function scoreSet({ sessions, snapshot }: DataSet, method?: string) {
  const cut = Math.floor(TRAINING_SHARE * sessions.length);
  const later = walksIn(sessions.slice(cut));
  const scored = later.filter((_, index) => index % Math.ceil(later.length / MOST_SCORED) === 0);
  const earlier = walksIn(sessions.slice(0, cut));
  const { rankers, commonest, clicksFrom } = countWalks(earlier);
  const { report, model } = await analyze(
    { sessions: sessions.slice(0, cut), snapshot },
    { method, journeys: 100 },
  );
  const predict = loadPredictor(model);
  const nextPages = (rank: Ranker) => scoreNextPages(rank, scored, (page) => clicksFrom(page) < COLD_CLICKS);
  return {
    sessionsScored: scored.length,
    routes: scoreShares(report.forecast.journeys.slice(0, 20), earlier, later),
    transitions: { ...nextPages(rankers.transitions), ...scoreJourneys(commonest, scored) },
    twoPagesAndBack: nextPages(rankers.twoPagesAndBack),
    trailcast: {
      ...nextPages((visit) => predict(visit, TOP).map(({ url }) => url)),
      ...scoreJourneys(
        report.forecast.journeys.map(({ pages }) => pages),
        scored,
      ),
    },
  };
}

export async function run(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { method: { type: 'string' } },
  });
  const sets: ({ name: string } & Awaited<ReturnType<typeof scoreSet>>)[] = [];
  for (const folder of positionals.length > 0 ? positionals : [undefined]) {
    const data = folder ? await readDataSet(folder) : simulatedDataSet(20_000);
    sets.push({ name: folder ? basename(folder) : 'simulated', ...(await scoreSet(data, values.method)) });
  }
  const timesThe = (baseline: 'transitions' | 'twoPagesAndBack') =>
    Object.fromEntries(
      Object.keys(sets[0][baseline]).map((measure) => {
        const times = sets
          .map((set) => set.trailcast[measure] / set[baseline][measure])
          .filter(Number.isFinite);
        return [
          measure,
          {
            least: rounded(Math.min(...times)),
            mean: geometricMean(times),
            most: rounded(Math.max(...times)),
          },
        ];
      }),
    );
  return {
    sets,
    timesTransitions: timesThe('transitions'),
    timesTwoPagesAndBack: timesThe('twoPagesAndBack'),
  };
}
