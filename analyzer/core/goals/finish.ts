import { indices } from '../../../support/arrays.js';
import { NO_PARENT, type Traffic } from '../traffic/index.js';
import { isThankYouPage } from './guess.js';
import { NEVER, type Reach } from './reach.js';

/** Tells the pages at which a visit has done what it came for: thank-you pages, and where most who leave have converted. */
function finishingPages({ views, pages }: Traffic, goals: readonly Reach[]): (page: number) => boolean {
  const balance = new Int32Array(pages.size);
  for (let session = 0; session < views.count; session++) {
    if (views.lengthOf(session) > 1)
      balance[views.items[views.offsets[session + 1] - 1]] += goals.some(
        ({ from }) => from[session] !== NEVER,
      )
        ? 1
        : -1;
  }
  return (page) => balance[page] > 0 || isThankYouPage(pages.names[page]);
}

/** A page follows from another where this share of the clicks to it come from there, and this share of those from there lead to it. */
const IN_TURN = { to: 0.8, from: 1 / 3 };

/** By page: the one that it follows from, if any. */
function forerunners({ views, parent, pages }: Traffic): Map<number, number> {
  const [clicksTo, clicksFrom, lead, leader, fromLeader] = indices(5).map(() => new Int32Array(pages.size));
  const eachClick = (meet: (from: number, to: number) => void): void => {
    for (let view = 0; view < parent.length; view++)
      if (parent[view] !== NO_PARENT) meet(views.items[parent[view]], views.items[view]);
  };
  // Boyer and Moore's majority vote names the only candidate, and a second pass counts it.
  eachClick((from, to) => {
    clicksFrom[from]++;
    clicksTo[to]++;
    if (lead[to] === 0) leader[to] = from;
    lead[to] += leader[to] === from ? 1 : -1;
  });
  eachClick((from, to) => (fromLeader[to] += Number(leader[to] === from)));
  const follows = (page: number): boolean =>
    fromLeader[page] > Math.max(IN_TURN.to * clicksTo[page], IN_TURN.from * clicksFrom[leader[page]]);
  return new Map(
    indices(pages.size)
      .filter(follows)
      .map((page) => [page, leader[page]]),
  );
}

function pagesInTurn(traffic: Traffic, finishes: number[]): Set<number> {
  const inTurn = new Set(finishes.filter((page) => isThankYouPage(traffic.pages.names[page])));
  const before = finishes.length > 0 ? forerunners(traffic) : new Map<number, number>();
  for (const finish of finishes) {
    const chain = new Set<number>();
    for (let page = finish; before.has(page) && !chain.has(page); page = before.get(page)!) chain.add(page);
    // One page with a single way in is only badly linked.
    if (chain.size > 1) for (const page of chain) inTurn.add(page);
  }
  return inTurn;
}

/** Where visits complete a task, by page id. */
export interface TaskPages {
  finishes: ReadonlySet<number>;
  /** The pages of a checkout or a form, which are taken in turn up to a finish. No link may skip ahead to one. */
  inTurn: ReadonlySet<number>;
}

export function taskPagesOf(traffic: Traffic, goals: readonly Reach[]): TaskPages {
  const finishes = indices(traffic.pages.size).filter(finishingPages(traffic, goals));
  return { finishes: new Set(finishes), inTurn: pagesInTurn(traffic, finishes) };
}
