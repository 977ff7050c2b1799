import type { VisitFilter } from '../../../contract/filter.js';
import { UserError } from '../../../support/errors.js';
import { isoDay } from '../../../support/zones.js';
import { FINDERS, missingIn } from './behaviours.js';
import type { Paths } from './paths.js';
import { select, visitsBetween, withCode } from './select.js';

const KEPT_BY_OLDER_RUNS = new Set(['group', 'source', 'device', 'entry', 'exit', 'saw', 'section']);

function datedSessions(paths: Paths, filter: VisitFilter): Int32Array {
  const { did, at = [], from, to } = filter;
  const firstSessionWhere = (isPast: (day: string) => boolean): number =>
    paths.days.find(([day]) => isPast(isoDay(day)))?.[1] ?? paths.views.count;
  const first = from ? firstSessionWhere((day) => day >= from) : 0;
  const end = to ? firstSessionWhere((day) => day > to) : paths.views.count;
  if (!did) return visitsBetween(first, end);
  const found = Int32Array.from(new Set(FINDERS[did](paths, at, filter))).sort();
  // A missing page has the day on which it was met.
  return missingIn(paths, filter) ? found : found.filter((session) => session >= first && session < end);
}

/** The sessions that pass a filter, oldest first. Those that met nothing but a missing page come after the rest. */
export function sessionsPassing(paths: Paths, filter: VisitFilter): Int32Array {
  if (paths.isOlder && Object.entries(filter).some(([name, value]) => value && !KEPT_BY_OLDER_RUNS.has(name)))
    throw new UserError(
      'An earlier version made this run, and kept too little for that filter; choose a later run.',
    );
  const { group, cluster } = filter;
  let sessions = datedSessions(paths, filter);
  if (group)
    sessions = withCode(sessions, paths.group, paths.groups.findIndex(({ id }) => id === group) + 1 || -1);
  if (cluster) sessions = withCode(sessions, paths.cluster, Number(cluster) || -1);
  return select(sessions, paths, paths, filter);
}
