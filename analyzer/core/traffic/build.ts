import { isRedacted } from '../../../contract/page/index.js';
import { renamer } from '../../../contract/page/renaming.js';
import type { Session } from '../../../contract/session.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { indices, sum } from '../../../support/arrays.js';
import { Interner, translator } from '../../../support/interner.js';
import { type Draft, Drafts, lengthOfDraft, NO_TITLE } from './drafts.js';
import { type BrokenStep, type EventColumns, NO_NETWORK, OTHER_PAGES, type Traffic } from './index.js';
import { layOutViews } from './lay-out.js';
import { findPersonalShapes, shapeUsesOn } from './personal.js';
import { findSections } from './sections.js';
import type { ShapeUses } from './shape-use.js';
import { addSetAside, sift, type Sifted } from './sift.js';
import { findCaselessPages } from './spellings.js';
import { datedWithTheRest } from './strays.js';
import { longestBranches } from './walks.js';

/** A run's memory grows with its pages and their names. Past either limit, the rarest count as one. */
export const MOST_PAGES = { count: 100_000, characters: 6_000_000 };

export interface BuildOptions {
  /** Sessions that start well after this time have stray dates. */
  now?: number;
  /** Its pages are public, and so nobody's own. Those that it found gone need no second witness. */
  snapshot?: Snapshot;
  /** The owner's. With none, they are found. */
  sections?: readonly string[];
  mostPages?: typeof MOST_PAGES;
}

/** A missing page's address is the sender's own text, so it takes a second network or the crawl to confirm it. */
function confirmedOf(broken: BrokenStep[], gone?: readonly string[]): BrokenStep[] {
  const confirmed = new Set(gone);
  const firstNetwork = new Map<string, number>();
  for (const { page, network } of broken) {
    if (network === NO_NETWORK || (firstNetwork.get(page) ?? network) !== network) confirmed.add(page);
    firstNetwork.set(page, network);
  }
  return broken.filter(({ page }) => confirmed.has(page));
}

/** One session's steps under the run's names, each once. */
function brokenStepsOf(
  steps: NonNullable<Draft['broken']>,
  session: number,
  nameOf: (page: string) => string,
): BrokenStep[] {
  const named = new Map<string, BrokenStep>();
  for (const { title: _, ...step } of steps) {
    const [page, from] = [nameOf(step.page), step.from && nameOf(step.from)];
    if (!named.has(`${from} ${page}`)) named.set(`${from} ${page}`, { ...step, page, from, session });
  }
  return [...named.values()];
}

/** By drafted page: the name that it has in the run. */
function namesWithin(
  { pages, page }: Drafts,
  sessions: readonly Draft[],
  nameOf: (page: string) => string,
  most: typeof MOST_PAGES,
) {
  const distinct = new Interner();
  const idOf = pages.names.map((name) => distinct.idOf(nameOf(name)));
  const names = [...distinct.names];
  let rare: number[] = [];
  if (names.length > most.count || sum(names.map(({ length }) => length)) > most.characters) {
    const views = new Int32Array(names.length);
    for (const { firstView, endView } of sessions)
      for (let view = firstView; view < endView; view++) views[idOf[page[view]]]++;
    const seen = indices(names.length)
      .filter((id) => views[id] > 0)
      .sort(
        (a, b) => views[b] - views[a] || names[a].length - names[b].length || (names[a] < names[b] ? -1 : 1),
      );
    let characters = 0;
    rare = seen.filter(
      (id, rank) => (characters += names[id].length) > most.characters || rank >= most.count,
    );
  }
  for (const id of rare) names[id] = OTHER_PAGES;
  return { names: idOf.map((id) => names[id]), folded: rare.length };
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

function eventColumnsOf(
  sessions: readonly Draft[],
  viewsBefore: (draft: Draft, position: number) => number,
): EventColumns {
  const names = new Interner();
  const offsets = new Uint32Array(sessions.length + 1);
  const [name, nextView, value]: number[][] = [[], [], []];
  for (const [session, draft] of sessions.entries()) {
    for (const event of draft.events ?? []) {
      name.push(names.idOf(event.name));
      nextView.push(viewsBefore(draft, event.nextView));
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

/** The sifted sessions in columns. `nameOf` gives a page the name that it has in the run. */
export function layOutSessions(
  drafts: Drafts,
  { kept, sessions, setAside, tellsApart }: Sifted,
  nameOf: (page: string) => string,
  { snapshot, mostPages = MOST_PAGES }: BuildOptions,
) {
  const { names, folded } = namesWithin(drafts, sessions, nameOf, mostPages);
  const { viewsBefore, repeats, ...columns } = layOutViews(drafts, sessions, names);
  const met = [...sessions, ...kept.filter((draft) => lengthOfDraft(draft) === 0)].flatMap(
    ({ broken: steps }, session) => (steps ? brokenStepsOf(steps, session, nameOf) : []),
  );
  const broken = tellsApart
    ? confirmedOf(met, snapshot?.gone)
    : met.map((step) => ({ ...step, network: NO_NETWORK }));
  const unconfirmed = met.length - broken.length;
  if (unconfirmed > 0) addSetAside(setAside, 'unconfirmed-404', 0, unconfirmed);

  const labels = new Interner();
  const labelOf = translator(drafts.labels.names, labels);
  return {
    ...columns,
    events: eventColumnsOf(sessions, viewsBefore),
    start: new Float64Array(sessions.map(({ start }) => start)),
    implied: new Uint8Array(sessions.map(({ isImplied }) => Number(isImplied))),
    source: new Int32Array(sessions.map(({ source }) => labelOf(source))),
    channel: new Int32Array(sessions.map(({ channel }) => labelOf(channel))),
    campaign: new Int32Array(sessions.map(({ campaign }) => labelOf(campaign))),
    device: new Int32Array(sessions.map(({ device }) => labelOf(device))),
    network: new Int32Array(sessions.map(({ network }) => (tellsApart ? network : NO_NETWORK))),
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
      reload: sum(kept.map(({ reloads }) => reloads)) + repeats,
    },
    foldedPages: folded,
  };
}

/**
 * Ids follow the order of time, so the order in which sessions were added changes nothing. A sample comes with the
 * `uses` of all sessions, since it would miss a rare kind of personal address.
 */
export function buildTraffic(drafts: Drafts, options: BuildOptions = {}, uses?: ShapeUses): Traffic {
  const { now, snapshot, sections } = options;
  const sifted = sift(drafts, snapshot, (starts) => datedWithTheRest(starts, now));
  const { sessions, tellsApart } = sifted;
  const crawled = snapshot?.pages.map(({ url }) => url) ?? [];
  if (!uses) (uses = shapeUsesOn(snapshot)).follow(drafts, sessions, tellsApart);
  const renaming = {
    personalShapes: findPersonalShapes(uses),
    caselessPages: findCaselessPages(drafts, crawled),
  };
  const { idOf, ...columns } = layOutSessions(drafts, sifted, renamer(renaming), options);
  const { pages, views, parent } = columns;
  const titles = commonestTitles(drafts, sessions, idOf);
  // The title of one address, such as "Order 12 for Jane", is not that of the many that such a page stands for.
  for (const page of titles.keys()) if (isRedacted(pages.names[page])) titles.delete(page);
  return {
    ...columns,
    ...renaming,
    titles,
    sections: findSections(columns, sections),
    walks: longestBranches(views, parent, pages.find(OTHER_PAGES)),
  };
}

export function trafficOf(sessions: Iterable<Session>, options?: BuildOptions): Traffic {
  const drafts = new Drafts();
  for (const session of sessions) drafts.add(session);
  return buildTraffic(drafts, options);
}
