import type { Forecast, Journey } from '../../../contract/report/index.js';
import { indices, largest } from '../../../support/arrays.js';
import { Tally } from '../../../support/sparse.js';
import type { AnalysisContext } from '../run/context.js';
import type { Movement } from '../traffic/fold.js';
import type { Period } from '../traffic/period.js';
import { sessionsAlone, takersOfEach } from '../traffic/routes.js';
import { multiPageSessions } from '../traffic/walks.js';
import type { Picked } from './pick.js';
import { journeyShares, partsAdded } from './shares.js';

/** The best so many journeys lead the list however long it is, and they are the ones that are scored. */
export const LEADING_JOURNEYS = 20;
const CANDIDATES = 2000;

export interface Membership {
  /** By session: an index into `ids`. */
  ofSession: Uint8Array;
  ids: readonly string[];
}

/** The routes among pages, and those through folded sections if the site has any. */
export interface PickedJourneys {
  pages: Picked;
  sections?: Picked;
}

export async function pickJourneys(
  { traffic, places, graph, runner }: AnalysisContext,
  { recent }: Period,
  count: number,
): Promise<PickedJourneys> {
  const pickIn = (movement: Movement, isBarred: Uint8Array, through?: Set<number>): Promise<Picked> =>
    runner.run('pickRoutes', {
      ...sessionsAlone(movement, recent),
      isBarred,
      through,
      candidates: CANDIDATES,
      count,
    });
  const pickThroughSections = (): Promise<Picked> => {
    const folded = new Set(traffic.sections.names.filter((_, section) => traffic.sections.isFolded[section]));
    const { names } = places.pages;
    return pickIn(
      places,
      Uint8Array.from(names, (name) => (folded.has(name) ? 0 : graph.gone[traffic.pages.find(name)!])),
      new Set(indices(names.length).filter((place) => folded.has(names[place]))),
    );
  };
  const [pages, sections] = await Promise.all([
    pickIn(traffic, graph.gone),
    places === traffic ? undefined : pickThroughSections(),
  ]);
  return { pages, sections };
}

/** Counts each route's visits in the whole period, and puts a share and a range to it. */
export function describeJourneys(
  { traffic, places }: AnalysisContext,
  period: Period,
  picked: PickedJourneys,
  groups: Membership,
): Pick<Forecast, 'journeys' | 'sectionJourneys'> {
  const visits = multiPageSessions(traffic, 0, period.sessions);
  const visitOfSession = new Int32Array(period.sessions);
  for (let visit = 0; visit < visits.length; visit++) visitOfSession[visits[visit]] = visit;
  const tally = new Tally(groups.ids.length);
  const commonestGroup = (sessions: readonly number[]): string => {
    for (const session of sessions) tally.add(groups.ofSession[session], 1);
    return groups.ids[tally.drain(1)[0][0]];
  };
  const describe = (movement: Movement, { routes, variety }: Picked): Journey[] => {
    const sessions = takersOfEach(movement, routes, period.sessions);
    const takers = sessions.map((some) => some.map((session) => visitOfSession[session]));
    const byShare = (from: number, to?: number) => {
      // Each part has its shares by itself, so that asking for more journeys does not move the leading ones.
      const shares = journeyShares(takers.slice(from, to), visits.length, variety);
      const rows = shares.map((share, at) => ({ route: from + at, share }));
      return largest(rows, Infinity, ({ share }) => share.expected);
    };
    const rows = [...byShare(0, LEADING_JOURNEYS), ...byShare(LEADING_JOURNEYS)];
    const added = partsAdded(
      rows.map(({ route }) => takers[route]),
      visits.length,
    );
    return rows.map(({ route, share }, row) => ({
      pages: routes[route].map((page) => movement.pages.names[page]),
      visits: sessions[route].length,
      share,
      adds: added[row] * share.expected,
      group: commonestGroup(sessions[route]),
    }));
  };
  return {
    journeys: describe(traffic, picked.pages),
    ...(picked.sections && { sectionJourneys: describe(places, picked.sections) }),
  };
}
