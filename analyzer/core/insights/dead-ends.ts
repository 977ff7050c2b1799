import type { DeadEnd, Ranked } from '../../../contract/report/index.js';
import { sum } from '../../../support/arrays.js';
import type { Movement } from '../traffic/fold.js';
import { chanceOf, deviance } from './significance.js';
import { busiest, FEWEST_SESSIONS, type PageCounts, ranked } from './tally.js';

/** A dead end has at least this many times the other pages' odds of being left. */
const DEAD_END_ODDS = 2;
const FEWEST_ARRIVALS = 20;

/** Only a first sight of a page counts: whoever backs out to the home page and leaves met no dead end there. */
export function findDeadEnds(
  { pages }: Movement,
  { seen, entries, exitsOnArrival }: PageCounts,
  exempt: ReadonlySet<string>,
): Ranked<DeadEnd> {
  const clickedTo = seen.map((sessions, page) => sessions - entries[page]);
  const all = { count: sum(exitsOnArrival), size: sum(clickedTo) };
  // The commonest way in offers every way on, and is where people go when they have done.
  const [home] = busiest(entries, 1);
  const tested = [...clickedTo.keys()].filter(
    (page) => clickedTo[page] >= FEWEST_ARRIVALS && page !== home && !exempt.has(pages.names[page]),
  );
  const deadEnds = tested.flatMap((page) => {
    const here = { count: exitsOnArrival[page], size: clickedTo[page] };
    const rest = { count: all.count - here.count, size: all.size - here.size };
    const isDeadEnd =
      here.count >= FEWEST_SESSIONS &&
      here.count * (rest.size - rest.count) > DEAD_END_ODDS * rest.count * (here.size - here.count) &&
      chanceOf(deviance([here, rest], 'binomial')) < 0.05 / tested.length;
    if (!isDeadEnd) return [];
    return {
      page: pages.names[page],
      sessions: here.count,
      of: here.size,
      usualRate: rest.count / rest.size,
    };
  });
  return ranked(deadEnds);
}
