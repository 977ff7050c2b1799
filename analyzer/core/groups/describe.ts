import type { Group, Share } from '../../../contract/report/index.js';
import { Tally } from '../../../support/sparse.js';
import { pickRoutes } from '../forecast/pick.js';
import type { AnalysisContext } from '../run/context.js';
import { placeIds } from '../traffic/fold.js';
import { sessionsAlone } from '../traffic/routes.js';

const ROWS = 5;
const SESSIONS_FOR_THE_TYPICAL = 5000;
const CANDIDATES = 50;

/** What the sessions of one group did. */
export function describeSessions(
  { traffic, graph }: AnalysisContext,
  sessions: readonly number[],
): Omit<Group, 'id' | 'name' | 'share' | 'keywords'> {
  const { views, labels } = traffic;
  const { names: places, ofPage } = placeIds(traffic);
  const sharesOf = (names: readonly string[], idsOf: (session: number) => Iterable<number>): Share[] => {
    const tally = new Tally(names.length);
    for (const session of sessions) for (const id of idsOf(session)) tally.add(id, 1);
    return tally.drain(ROWS).map(([id, count]) => ({ name: names[id], share: count / sessions.length }));
  };
  const [typical = []] = pickRoutes({
    ...sessionsAlone(traffic, sessions.slice(-SESSIONS_FOR_THE_TYPICAL)),
    isBarred: graph.gone,
    candidates: CANDIDATES,
    count: 1,
  }).routes;
  return {
    sessions: sessions.length,
    journey: typical.map((page) => graph.names[page]),
    pages: sharesOf(places, (session) => new Set(views.at(session).map((page) => ofPage[page]))),
    entries: sharesOf(places, (session) => [ofPage[views.items[views.offsets[session]]]]),
    exits: sharesOf(places, (session) => [ofPage[views.items[views.offsets[session + 1] - 1]]]),
    sources: sharesOf(labels.names, (session) => [traffic.source[session]]),
    devices: sharesOf(labels.names, (session) => [traffic.device[session]]),
  };
}
