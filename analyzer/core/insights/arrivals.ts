import type { Arrivals, Insights } from '../../../contract/report/insights.js';
import { sum } from '../../../support/arrays.js';
import { entriesOf } from '../traffic/fold.js';
import type { Census } from '../traffic/index.js';
import { chanceOf, deviance } from './significance.js';
import { busiest } from './tally.js';

const FEWEST_JUDGED = 30;
/** Going on is this many times likelier or less likely, in odds, than among the others. */
const ODDS = 1.5;
const FALSE_ALARMS = 0.01;

function arrivalsBy(
  { views }: Census,
  names: readonly string[],
  keys: Int32Array,
  isExempt = (_name: string) => false,
): Arrivals[] {
  const [sessions, wentOn] = [new Int32Array(names.length), new Int32Array(names.length)];
  for (let session = 0; session < views.count; session++) {
    sessions[keys[session]]++;
    if (views.lengthOf(session) > 1) wentOn[keys[session]]++;
  }
  const allWentOn = sum(wentOn);
  const judged = sessions.filter((count) => count >= FEWEST_JUDGED).length;
  return busiest(sessions, Infinity).map((key) => {
    const here = { count: wentOn[key], size: sessions[key] };
    const rest = { count: allWentOn - here.count, size: views.count - here.size };
    const odds = (here.count * (rest.size - rest.count)) / (rest.count * (here.size - here.count));
    const standsOut =
      Math.min(here.size, rest.size) >= FEWEST_JUDGED &&
      Math.max(odds, 1 / odds) >= ODDS &&
      !isExempt(names[key]) &&
      chanceOf(deviance([here, rest], 'binomial')) < FALSE_ALARMS / judged;
    return {
      name: names[key],
      sessions: here.size,
      wentOn: here.count,
      verdict: standsOut ? (odds > 1 ? 'keeps' : 'loses') : undefined,
      usualRate: rest.count / Math.max(1, rest.size),
    };
  });
}

/** Which entries and sources keep their visitors. Whoever lands on a page that finishes a task is not lost there. */
export function findArrivals(traffic: Census, finishes: ReadonlySet<string>): Insights['arrivals'] {
  const { names, ofSession } = entriesOf(traffic);
  return {
    entries: arrivalsBy(traffic, names, ofSession, (name) => finishes.has(name)),
    sources: arrivalsBy(traffic, traffic.labels.names, traffic.source),
  };
}
