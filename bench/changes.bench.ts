// npm run bench -- changes [SEEDS]
// On a simulated shop: how often steady traffic shows a change, and how often a planted one is found and dated.
import { describeGoals } from '../analyzer/core/goals/index.js';
import { describeDays } from '../analyzer/core/insights/trends.js';
import type { AnalysisContext } from '../analyzer/core/run/context.js';
import type { Change } from '../contract/report/index.js';
import { DEFAULT_END } from '../demo/index.js';
import { indices } from '../support/arrays.js';
import { DAY } from '../support/time.js';
import { contextOf } from '../test/helpers/context.js';
import { rounded } from './measure.js';
import { noisyShop, type Planted, SHOP_GOAL, type ShopOptions } from './noisy-shop.js';

const STEADY: ShopOptions[] = [
  { visitsADay: 15, days: 60 },
  { visitsADay: 300, days: 9 },
  { visitsADay: 300, days: 14 },
  { visitsADay: 300, days: 35 },
  { visitsADay: 150, days: 84 },
  { visitsADay: 300, days: 35, swing: 0.2 },
  { visitsADay: 300, days: 35, swing: 0.2, persistence: 0.6 },
];

/** The kind that should be found, how many days ago it began, and what is planted on each day since. */
const PLANTED: Record<string, [Change['kind'], number, (day: number) => Planted]> = {
  'visits double on the last day': ['sessions', 1, () => ({ visits: 2 })],
  'visits up by half': ['sessions', 7, () => ({ visits: 1.5 })],
  'visits down by a third': ['sessions', 14, () => ({ visits: 2 / 3 })],
  'visits grow by 4% a day': ['sessions', 21, (day) => ({ visits: 1.04 ** day })],
  'visits grow by 20 a day': ['sessions', 18, (day) => ({ visits: 1 + day / 15 })],
  'a campaign adds 30%': ['source', 5, () => ({ campaign: 0.3 })],
  'half as many pay': ['step', 5, () => ({ paying: 0.5 })],
};

function changesIn(options: ShopOptions): Change[] {
  const context = contextOf(noisyShop(options), {
    goals: [SHOP_GOAL],
    until: DEFAULT_END,
  }) as AnalysisContext;
  const groups = { groups: [{ name: 'All' }], groupOfSession: new Uint8Array(context.traffic.views.count) };
  return describeDays(context, describeGoals(context, groups)).changes.found;
}

export function run([count = '100']: string[]) {
  const seeds = indices(Number(count));
  const shareOf = <Item>(items: Item[], holds: (item: Item) => boolean): number =>
    rounded(items.filter(holds).length / items.length);
  const steady = STEADY.map((options) => ({
    ...options,
    falseAlarms: shareOf(seeds, (seed) => changesIn({ ...options, seed }).length > 0),
  }));
  const planted = Object.entries(PLANTED).map(([name, [kind, daysAgo, onDay]]) => {
    const plant = (ago: number): Planted => (ago <= daysAgo ? onDay(daysAgo - ago + 1) : {});
    const found = seeds.flatMap((seed) => {
      const lines = changesIn({ visitsADay: 300, days: 42, seed, plant });
      const change = lines
        .flatMap((line) => [line, ...(line.related ?? [])])
        .find((one) => one.kind === kind);
      if (!change) return [];
      const daysOff = Math.abs(
        (DEFAULT_END - Date.parse(change.began ?? change.before.since)) / DAY - daysAgo,
      );
      return { daysOff, lines: lines.length, isTrend: change.shape === 'trend' };
    });
    return {
      name,
      found: rounded(found.length / seeds.length),
      onTheDay: shareOf(found, ({ daysOff }) => daysOff === 0),
      withinThreeDays: shareOf(found, ({ daysOff }) => daysOff <= 3),
      asTrend: shareOf(found, ({ isTrend }) => isTrend),
      inOneLine: shareOf(found, ({ lines }) => lines === 1),
    };
  });
  return { steady, planted };
}
