// What counting alone achieves. Nothing here is shared with the product, which it is there to check.
import { Counter } from '../../support/counter.js';

export type Ranker = (visit: string[]) => string[];

const RANKED = 40;
const namesOf = (counter: Counter): string[] => counter.largestFirst().map(([name]) => name);
const totalOf = (counter = new Counter()): number =>
  [...counter.values()].reduce((sum, count) => sum + count, 0);

class Followers extends Map<string, Counter> {
  count(context: string, next: string): void {
    if (!this.has(context)) this.set(context, new Counter());
    this.get(context)!.add(next);
  }
}

function* clicksOf(walks: string[][]): Generator<[visit: string[], next: string]> {
  for (const walk of walks)
    for (let step = 1; step < walk.length; step++) yield [walk.slice(0, step), walk[step]];
}

/** Where the back button leads, given that a return to the page before was a press of it. */
function backTarget(visit: string[]): string | undefined {
  const history: string[] = [];
  for (const page of visit) {
    if (history.at(-2) === page) history.pop();
    else history.push(page);
  }
  return history.at(-2);
}

/** Witten-Bell smoothing: a context is trusted less the more different pages have followed it. */
function interpolate(seen: Counter | undefined, fallback: Counter): Counter {
  if (!seen) return fallback;
  const scale = totalOf(seen) + seen.size;
  const chances = new Counter();
  for (const [page, count] of seen) chances.add(page, count / scale);
  for (const [page, chance] of fallback) chances.add(page, (chance * seen.size) / scale);
  return chances;
}

export function countWalks(walks: string[][]) {
  const [afterPage, forward, afterPair] = [new Followers(), new Followers(), new Followers()];
  const [arrivals, whole] = [new Counter(), new Counter()];
  const back = { possible: 0, taken: 0 };
  for (const walk of walks) whole.add(walk.join('\n'));
  for (const [visit, next] of clicksOf(walks)) {
    const target = backTarget(visit);
    arrivals.add(next);
    afterPage.count(visit.at(-1)!, next);
    afterPair.count(visit.slice(-2).join('\n'), next);
    if (target !== undefined) back.possible++;
    if (target === next) back.taken++;
    else forward.count(visit.at(-1)!, next);
  }
  const clicks = totalOf(arrivals);
  const popular = new Counter(
    arrivals
      .largestFirst()
      .slice(0, RANKED)
      .map(([page, count]) => [page, count / clicks]),
  );

  /** The commonest next pages, with ties and the rest by popularity. */
  const transitions: Ranker = (visit) => {
    const scores = new Counter(popular);
    for (const [page, count] of afterPage.get(visit.at(-1)!) ?? [])
      scores.set(page, count + arrivals.of(page) / (clicks + 1));
    return namesOf(scores).filter((page) => page !== visit.at(-1));
  };

  /** Counts after the last two pages, backed off to the last one and the site's rate of going back. */
  const twoPagesAndBack: Ranker = (visit) => {
    const target = backTarget(visit);
    const backRate = target === undefined ? 0 : back.taken / Math.max(1, back.possible);
    const chances = new Counter();
    for (const [page, chance] of interpolate(forward.get(visit.at(-1)!), popular))
      chances.add(page, (1 - backRate) * chance);
    if (target !== undefined) chances.add(target, backRate);
    return namesOf(interpolate(afterPair.get(visit.slice(-2).join('\n')), chances)).filter(
      (page) => page !== visit.at(-1),
    );
  };

  return {
    rankers: { transitions, twoPagesAndBack },
    commonest: namesOf(whole).map((walk) => walk.split('\n')),
    clicksFrom: (page: string) => totalOf(afterPage.get(page)),
  };
}
