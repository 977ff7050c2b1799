// The one step that picks visits by a filter, for a run's paths and for packed days alike.
import type { VisitFilter } from '../../../contract/filter.js';
import { eventMatcher, eventOf, type Goal } from '../../../contract/goal.js';
import { UserError } from '../../../support/errors.js';
import type { Interner } from '../../../support/interner.js';
import { pagesAt, pagesCounted, pagesMatching, type Places } from './places.js';

export const LABELS = ['channel', 'source', 'campaign', 'device', 'browser', 'system', 'country'] as const;
export type Label = (typeof LABELS)[number];

/** What the ids in some visits' columns stand for, and what a filter's names do. */
export interface Catalog extends Places {
  labels: Interner;
  events: { names: Interner };
  goals: readonly Goal[];
}

export interface Selectable extends Partial<Record<Label, ArrayLike<number>>> {
  views: { offsets: Uint32Array; items: Int32Array };
  events: { offsets: Uint32Array; name: Int32Array };
  /** By visit: 1 where its one view only stands for the page of its events. */
  implied?: Uint8Array;
}

let numbers = new Int32Array(0);

export function visitsBetween(first: number, end: number): Int32Array {
  // Copying is faster than counting.
  if (numbers.length < end) numbers = new Int32Array(end + (end >> 3)).map((_, index) => index);
  return numbers.slice(first, end);
}

// Each loop is written out, since a site has millions of visits and the owner is waiting. They overwrite `visits`.
// Adding the outcome of a test, where an `if` would be guessed wrong half the time, makes them several times as fast.
export function withCode(visits: Int32Array, column: ArrayLike<number>, code = -1): Int32Array {
  let count = 0;
  for (let index = 0; index < visits.length; index++) {
    const visit = visits[index];
    visits[count] = visit;
    count += +(column[visit] === code);
  }
  return visits.subarray(0, count);
}

function withAny(visits: Int32Array, offsets: Uint32Array, ids: Int32Array, isWanted: Int8Array): Int32Array {
  let count = 0;
  for (let index = 0; index < visits.length; index++) {
    const visit = visits[index];
    const end = offsets[visit + 1];
    let at = offsets[visit];
    while (at < end && isWanted[ids[at]] === 0) at++;
    if (at < end) visits[count++] = visit;
  }
  return visits.subarray(0, count);
}

function withEnd(visits: Int32Array, { views }: Selectable, end: 'entry' | 'exit', isWanted: Int8Array) {
  const { offsets, items } = views;
  const shift = Number(end === 'exit');
  let count = 0;
  for (let index = 0; index < visits.length; index++) {
    const visit = visits[index];
    visits[count] = visit;
    count += isWanted[items[offsets[visit + shift] - shift]];
  }
  return visits.subarray(0, count);
}

/** By an event's id. */
export function eventsWhere({ events: { names } }: Catalog, holds: (name: string) => boolean): Int8Array {
  const isWanted = new Int8Array(names.size);
  for (let id = 0; id < isWanted.length; id++) isWanted[id] = Number(holds(names.names[id]));
  return isWanted;
}

export function findGoal<Known extends Goal>(goals: readonly Known[], name: string | undefined): Known {
  const goal = goals.find((one) => one.name === name);
  if (goal) return goal;
  const known = goals.map((one) => `"${one.name}"`).join(', ');
  throw new UserError(
    known ? `Name one of the goals: ${known}.` : "There is no goal; add one in the site's settings.",
  );
}

export function reaching(
  visits: Int32Array,
  { views, events }: Selectable,
  catalog: Catalog,
  { target }: Goal,
) {
  return eventOf(target) === undefined
    ? withAny(visits, views.offsets, views.items, pagesMatching(catalog.pages, target))
    : withAny(visits, events.offsets, events.name, eventsWhere(catalog, eventMatcher(target)));
}

/** Those of the visits that pass, in their order and in their place. Dates, groups and behaviours are the caller's. */
export function select(
  among: Int32Array,
  columns: Selectable,
  catalog: Catalog,
  filter: VisitFilter,
): Int32Array {
  const { views, events, implied } = columns;
  let visits = among;
  for (const label of LABELS) {
    if (!filter[label]) continue;
    if (!columns[label]) throw new UserError(`A run does not know its visits' ${label}; give dates instead.`);
    visits = withCode(visits, columns[label], catalog.labels.find(filter[label]));
  }
  for (const end of ['entry', 'exit'] as const)
    if (filter[end]) visits = withEnd(visits, columns, end, pagesAt(catalog, filter[end]));
  if (filter.event) {
    const isNamed = eventsWhere(catalog, (name) => name === filter.event);
    visits = withAny(visits, events.offsets, events.name, isNamed);
  }
  if (filter.goal) visits = reaching(visits, columns, catalog, findGoal(catalog.goals, filter.goal));
  if (filter.saw) visits = withAny(visits, views.offsets, views.items, pagesAt(catalog, filter.saw));
  const isCounted = pagesCounted(catalog, filter);
  if (!isCounted) return visits;
  visits = withAny(visits, views.offsets, views.items, isCounted);
  return implied ? withCode(visits, implied, 0) : visits;
}
