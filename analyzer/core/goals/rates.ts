import type { ConversionRate, Estimate, GoalReport } from '../../../contract/report/index.js';
import { indices, largest, sum } from '../../../support/arrays.js';
import { entriesOf } from '../traffic/fold.js';
import type { Census, Traffic } from '../traffic/index.js';
import { cents } from './forecast.js';
import { isThankYouPage } from './guess.js';
import { NEVER, pagesOfTarget, type Reach, type RunGoal } from './reach.js';

const FEWEST_IMAGINED = 20;

/** A share, with Wilson's 95% interval. */
export function rateOf(reached: number, visits: number): Estimate {
  if (visits === 0) return { value: 0, low: 0, high: 1 };
  const [value, doubt] = [reached / visits, 1.96 ** 2 / visits];
  const centre = (value + doubt / 2) / (1 + doubt);
  const reach = Math.sqrt(doubt * value * (1 - value) + doubt ** 2 / 4) / (1 + doubt);
  return { value, low: reached === 0 ? 0 : centre - reach, high: reached === visits ? 1 : centre + reach };
}

/**
 * Rows are ranked by the least that their rate can be, once
 * each has been given some ordinary visits, so that one of two does not lead.
 */
function ratesBy(
  goal: Reach,
  names: readonly string[],
  keyOf: (session: number) => number | undefined,
): ConversionRate[] {
  const [visits, reached, value] = indices(3).map(() => new Float64Array(names.length));
  for (let session = 0; session < goal.from.length; session++) {
    const key = keyOf(session);
    if (key === undefined) continue;
    visits[key]++;
    if (goal.from[session] !== NEVER) reached[key]++;
    value[key] += goal.value[session];
  }
  const [allVisits, allReached] = [sum(visits), Math.max(1, sum(reached))];
  const keys = indices(names.length).filter((key) => visits[key] > 0);

  const imagined = Math.max(FEWEST_IMAGINED, allVisits / allReached);
  const standing = (key: number) =>
    rateOf(reached[key] + (imagined * allReached) / allVisits, visits[key] + imagined).low;
  // A row of no conversions must not rise on the imagined ones.
  const rank = (key: number) =>
    Math.min(standing(key), rateOf(reached[key], visits[key]).low) + visits[key] * 1e-15;
  return largest(keys, Infinity, rank).map((key) => ({
    name: names[key],
    visits: visits[key],
    reached: reached[key],
    value: cents(value[key]),
    rate: rateOf(reached[key], visits[key]),
  }));
}

export function breakdownsOf(traffic: Census, goal: RunGoal): GoalReport['rates'] {
  const { labels, pages } = traffic;
  const entries = entriesOf(traffic);
  const isGoal = pagesOfTarget(traffic, goal.target);
  const isEnd = ({ name }: ConversionRate): number =>
    isGoal[pages.find(name) ?? -1] || Number(isThankYouPage(name) || name === goal.target);
  const byLabel = (column: Int32Array) => ratesBy(goal, labels.names, (session) => column[session]);
  return {
    channel: byLabel(traffic.channel),
    source: byLabel(traffic.source),
    campaign: byLabel(traffic.campaign),
    // To land on the goal or its thank-you page is no way of getting there.
    entry: ratesBy(goal, entries.names, (session) => entries.ofSession[session]).sort(
      (a, b) => isEnd(a) - isEnd(b),
    ),
    device: byLabel(traffic.device),
  };
}

export function ratesByGroup(
  { walks }: Traffic,
  goal: Reach,
  { groups, groupOfSession }: { groups: readonly { name: string }[]; groupOfSession: Uint8Array },
): ConversionRate[] {
  return ratesBy(
    goal,
    groups.map(({ name }) => name),
    (session) => (walks.lengthOf(session) > 1 ? groupOfSession[session] : undefined),
  );
}
