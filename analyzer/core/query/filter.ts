import { FILTER_NAMES, type VisitFilter } from '../../../contract/filter.js';
import { UserError } from '../../../support/errors.js';
import { isoDay } from '../../../support/zones.js';
import { NEVER } from '../goals/reach.js';
import { NO_SECTION, sectionFinder } from '../traffic/sections.js';
import { FINDERS, goalNamed, missingIn } from './behaviours.js';
import type { Paths } from './paths.js';

type Test = (session: number) => boolean;

const KEPT_BY_OLDER_RUNS = new Set(['group', 'source', 'device', 'entry', 'exit', 'saw']);

/** By page id: whether it is this page, or lies in this section. */
export function pagesAt({ pages, sections }: Paths, place: string): Uint8Array {
  const section = sections.names.indexOf(place);
  if (section >= 0) return Uint8Array.from(sections.ofPage, (own) => Number(own === section));
  if (pages.find(place) !== undefined || !place.includes('*'))
    return Uint8Array.from(pages.names, (page) => Number(page === place));
  const find = sectionFinder([place]);
  return Uint8Array.from(pages.names, (page) => Number(find(page) !== NO_SECTION));
}

function testsOf(paths: Paths, filter: VisitFilter): Test[] {
  const { offsets, items } = paths.views;
  const is =
    (column: ArrayLike<number>, code: number | undefined): Test =>
    (session) =>
      column[session] === code;
  const labelled = (column: ArrayLike<number>) => (name: string) => is(column, paths.labels.find(name));
  const viewIn =
    (viewsOf: (session: number) => [first: number, end: number]) =>
    (place: string): Test => {
      const isThere = pagesAt(paths, place);
      return (session) => {
        const [first, end] = viewsOf(session);
        for (let view = first; view < end; view++) if (isThere[items[view]]) return true;
        return false;
      };
    };
  const firstSessionWhere = (isPast: (day: string) => boolean): number =>
    paths.days.find(([day]) => isPast(isoDay(day)))?.[1] ?? paths.views.count;
  // A missing page has the day on which it was met.
  const ifDated = (test: Test): Test => (missingIn(paths, filter) ? () => true : test);

  const makers: Record<Exclude<(typeof FILTER_NAMES)[number], 'funnel'>, (value: string) => Test> = {
    group: (id) => is(paths.group, paths.groups.findIndex((group) => group.id === id) + 1 || undefined),
    cluster: (rank) => is(paths.cluster, Number(rank) || undefined),
    channel: labelled(paths.channel),
    source: labelled(paths.source),
    campaign: labelled(paths.campaign),
    device: labelled(paths.device),
    entry: viewIn((session) => [offsets[session], offsets[session] + 1]),
    exit: viewIn((session) => [offsets[session + 1] - 1, offsets[session + 1]]),
    saw: viewIn((session) => [offsets[session], offsets[session + 1]]),
    goal(name) {
      const { from } = goalNamed(paths, name);
      return (session) => from[session] > NEVER;
    },
    from(firstDay) {
      const first = firstSessionWhere((day) => day >= firstDay);
      return ifDated((session) => session >= first);
    },
    to(lastDay) {
      const end = firstSessionWhere((day) => day > lastDay);
      return ifDated((session) => session < end);
    },
  };
  return FILTER_NAMES.flatMap((name) =>
    name !== 'funnel' && filter[name] ? [makers[name](filter[name])] : [],
  );
}

/** The sessions that pass a filter, oldest first. Those that met nothing but a missing page come after the rest. */
export function sessionsPassing(paths: Paths, filter: VisitFilter): Int32Array {
  if (paths.isOlder && Object.entries(filter).some(([name, value]) => value && !KEPT_BY_OLDER_RUNS.has(name)))
    throw new UserError(
      'An earlier version made this run, and kept too little for that filter; choose a later run.',
    );
  const { did, at = [] } = filter;
  let sessions = did
    ? Int32Array.from(new Set(FINDERS[did](paths, at, filter))).sort()
    : new Int32Array(paths.views.count).map((_, session) => session);
  for (const test of testsOf(paths, filter)) sessions = sessions.filter(test);
  return sessions;
}
