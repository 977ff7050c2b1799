import type { Session } from '../../../contract/session.js';
import { indices, sum } from '../../../support/arrays.js';
import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import { type Draft, Drafts, lengthOfDraft, NO_TITLE } from './drafts.js';
import {
  type BrokenStep,
  type EventColumns,
  NO_NETWORK,
  NO_PARENT,
  OTHER_PAGES,
  type SetAsideReason,
  type Traffic,
} from './index.js';
import { excessOfNetworks, tellsNetworksApart } from './networks.js';
import { findSections } from './sections.js';
import { datedWithTheRest, longestPlausible } from './strays.js';
import { longestBranches } from './walks.js';

/** A run's memory grows with its pages and their names. Past either limit, the rarest count as one. */
export const MOST_PAGES = { count: 100_000, characters: 6_000_000 };

export interface BuildOptions {
  /** Sessions that start well after this time have stray dates. */
  now?: number;
  /** Missing pages that need no second witness, as the crawl met them too. */
  gone?: readonly string[];
  mostPages?: typeof MOST_PAGES;
}

/** The sessions that can be believed, oldest first, and a count of the others. */
function sift(drafts: Drafts, now?: number) {
  const setAside: Traffic['setAside'] = {};
  let kept = drafts.all.toSorted((a, b) => a.start - b.start || (a.id < b.id ? -1 : 1));
  const leaveOut = (reason: SetAsideReason, isLeftOut: (draft: Draft, index: number) => boolean): void => {
    kept = kept.filter((draft, index) => {
      if (!isLeftOut(draft, index)) return true;
      const counts = (setAside[reason] ??= { sessions: 0, views: 0 });
      counts.sessions++;
      counts.views += lengthOfDraft(draft) + draft.reloads + draft.notFound;
      return false;
    });
  };
  const tellsApart = tellsNetworksApart(kept);
  // First, since a flood can be large enough to pass for the site's usual dates and lengths.
  if (tellsApart) {
    const excess = excessOfNetworks(drafts, kept);
    leaveOut('one-network', (draft) => excess.has(draft));
  }
  const { first, end } = datedWithTheRest(
    kept.map(({ start }) => start),
    now,
  );
  leaveOut('stray-date', (_, index) => index < first || index >= end);
  const longest = longestPlausible(Int32Array.from(kept, lengthOfDraft));
  leaveOut('overlong-visit', (draft) => lengthOfDraft(draft) > longest);
  return { kept, setAside, tellsApart };
}

/** A missing page's address is the sender's own text, so it takes a second network or the crawl to confirm it. */
function confirmedOf(broken: BrokenStep[], gone: readonly string[]): BrokenStep[] {
  const confirmed = new Set(gone);
  const firstNetwork = new Map<string, number>();
  for (const { page, network } of broken) {
    if (network === NO_NETWORK || (firstNetwork.get(page) ?? network) !== network) confirmed.add(page);
    firstNetwork.set(page, network);
  }
  return broken.filter(({ page }) => confirmed.has(page));
}

/** By drafted page: the name that it has in the run. */
function namesWithin({ pages, page }: Drafts, sessions: readonly Draft[], most: typeof MOST_PAGES) {
  const names = [...pages.names];
  if (names.length <= most.count && sum(names.map(({ length }) => length)) <= most.characters)
    return { names, folded: 0 };
  const views = new Int32Array(names.length);
  for (const { firstView, endView } of sessions)
    for (let view = firstView; view < endView; view++) views[page[view]]++;
  const seen = indices(names.length)
    .filter((id) => views[id] > 0)
    .sort(
      (a, b) => views[b] - views[a] || names[a].length - names[b].length || (names[a] < names[b] ? -1 : 1),
    );
  let characters = 0;
  const rare = seen.filter(
    (id, rank) => (characters += names[id].length) > most.characters || rank >= most.count,
  );
  for (const id of rare) names[id] = OTHER_PAGES;
  return { names, folded: rare.length };
}

/** By page id: the title that most sessions saw it under. Of equals, the one that got there last. */
function commonestTitles(drafts: Drafts, sessions: readonly Draft[], idOf: Int32Array): Map<number, string> {
  const counts = new Map<number, { sessions: number; last: Draft }>();
  const leaders = new Map<number, { title: number; sessions: number }>();
  for (const draft of drafts.titles.size > 0 ? sessions : []) {
    for (let view = draft.firstView; view < draft.endView; view++) {
      const [page, title] = [idOf[drafts.page[view]], drafts.title[view]];
      if (title === NO_TITLE) continue;
      const key = page * drafts.titles.size + title;
      let count = counts.get(key);
      if (!count) counts.set(key, (count = { sessions: 1, last: draft }));
      else if (count.last !== draft) [count.sessions, count.last] = [count.sessions + 1, draft];
      const leader = leaders.get(page);
      if (!leader) leaders.set(page, { title, sessions: 1 });
      else if (count.sessions >= leader.sessions) [leader.title, leader.sessions] = [title, count.sessions];
    }
  }
  return new Map([...leaders].map(([page, { title }]) => [page, drafts.titles.names[title]]));
}

function eventColumnsOf(sessions: readonly Draft[], firstViews: Uint32Array): EventColumns {
  const names = new Interner();
  const offsets = new Uint32Array(sessions.length + 1);
  const [name, nextView, value]: number[][] = [[], [], []];
  for (const [session, { events }] of sessions.entries()) {
    for (const event of events ?? []) {
      name.push(names.idOf(event.name));
      nextView.push(firstViews[session] + event.nextView);
      value.push(event.value);
    }
    offsets[session + 1] = name.length;
  }
  return {
    names,
    offsets,
    name: new Int32Array(name),
    nextView: new Int32Array(nextView),
    value: new Float64Array(value),
  };
}

/** Ids follow the order of time, so the order in which sessions were added changes nothing. */
export function buildTraffic(
  drafts: Drafts,
  { now, gone = [], mostPages = MOST_PAGES }: BuildOptions = {},
): Traffic {
  const { kept, setAside, tellsApart } = sift(drafts, now);
  const sessions = kept.filter((draft) => lengthOfDraft(draft) > 0);
  const { names, folded } = namesWithin(drafts, sessions, mostPages);

  const pages = new Interner();
  const idOf = new Int32Array(names.length).fill(-1);
  const offsets = new Uint32Array(sessions.length + 1);
  const items = new Int32Array(sum(sessions.map(lengthOfDraft)));
  const parent = new Int32Array(items.length);
  const dwell = new Float32Array(items.length);
  const elapsed = new Float32Array(items.length);
  let view = 0;
  for (const [session, { firstView, endView }] of sessions.entries()) {
    for (let drafted = firstView; drafted < endView; drafted++, view++) {
      const page = drafts.page[drafted];
      if (idOf[page] < 0) idOf[page] = pages.idOf(names[page]);
      items[view] = idOf[page];
      parent[view] = drafted === firstView ? NO_PARENT : offsets[session] + drafts.parent[drafted];
      dwell[view] = drafts.dwell[drafted];
      elapsed[view] = drafts.elapsed[drafted];
    }
    offsets[session + 1] = view;
  }
  const views = new Sequences(offsets, items);
  const titles = commonestTitles(drafts, sessions, idOf);
  titles.delete(pages.find(OTHER_PAGES) ?? -1);

  const met = [...sessions, ...kept.filter((draft) => lengthOfDraft(draft) === 0)].flatMap(
    ({ broken: steps = [] }, session) => steps.map((step) => ({ ...step, session })),
  );
  const broken = tellsApart ? confirmedOf(met, gone) : met.map((step) => ({ ...step, network: NO_NETWORK }));
  const unconfirmed = met.length - broken.length;
  if (unconfirmed > 0) setAside['unconfirmed-404'] = { sessions: 0, views: unconfirmed };

  const labels = new Interner();
  const labelOf = (drafted: number): number => labels.idOf(drafts.labels.names[drafted]);
  return {
    pages,
    titles,
    sections: findSections({ pages, views }),
    views,
    parent,
    dwell,
    elapsed,
    events: eventColumnsOf(sessions, offsets),
    walks: longestBranches(views, parent, pages.find(OTHER_PAGES)),
    start: Float64Array.from(sessions, ({ start }) => start),
    implied: Uint8Array.from(sessions, ({ isImplied }) => Number(isImplied)),
    source: Int32Array.from(sessions, ({ source }) => labelOf(source)),
    channel: Int32Array.from(sessions, ({ channel }) => labelOf(channel)),
    campaign: Int32Array.from(sessions, ({ campaign }) => labelOf(campaign)),
    device: Int32Array.from(sessions, ({ device }) => labelOf(device)),
    network: Int32Array.from(sessions, ({ network }) => (tellsApart ? network : NO_NETWORK)),
    labels,
    end: kept.reduce((latest, { end }) => Math.max(latest, end), 0),
    broken,
    prefetch: {
      made: sum(kept.map((draft) => draft.prefetchesMade)),
      used: sum(kept.map((draft) => draft.prefetchesUsed)),
    },
    setAside,
    uncounted: {
      'not-found': sum(kept.map(({ notFound }) => notFound)) - unconfirmed,
      reload: sum(kept.map(({ reloads }) => reloads)),
    },
    foldedPages: folded,
  };
}

export function trafficOf(sessions: Iterable<Session>, options?: BuildOptions): Traffic {
  const drafts = new Drafts();
  for (const session of sessions) drafts.add(session);
  return buildTraffic(drafts, options);
}
