import type { Group, Share } from '../../../contract/report/index.js';
import { indices, spread } from '../../../support/arrays.js';
import { Tally } from '../../../support/sparse.js';
import { medoidOf } from '../cluster/medoid.js';
import { Matcher } from '../cluster/similarity.js';
import type { AnalysisContext } from '../run/context.js';
import { distinctWalks, walksOf } from '../traffic/walks.js';

const ROWS = 5;
const LONGEST_TYPICAL = 8;
const WALKS_FOR_THE_TYPICAL = 500;

/** What the sessions of one group did. */
export function describeSessions(
  { traffic, graph }: AnalysisContext,
  sessions: readonly number[],
): Omit<Group, 'id' | 'name' | 'share' | 'keywords'> {
  const { views, labels } = traffic;
  const sharesOf = (names: readonly string[], idsOf: (session: number) => Iterable<number>): Share[] => {
    const tally = new Tally(names.length);
    for (const session of sessions) for (const id of idsOf(session)) tally.add(id, 1);
    return tally.drain(ROWS).map(([id, count]) => ({ name: names[id], share: count / sessions.length }));
  };
  const standing = sessions.filter(
    (session) =>
      traffic.walks.lengthOf(session) <= LONGEST_TYPICAL &&
      traffic.walks.at(session).every((page) => !graph.gone[page]),
  );
  const walks = distinctWalks(walksOf(traffic, spread(standing, WALKS_FOR_THE_TYPICAL)));
  const typical =
    standing.length > 0
      ? walks.walks.at(medoidOf(indices(walks.walks.count), walks, new Matcher(graph.names.length)))
      : [];
  return {
    sessions: sessions.length,
    journey: Array.from(typical, (page) => graph.names[page]),
    pages: sharesOf(graph.names, (session) => new Set(views.at(session))),
    entries: sharesOf(graph.names, (session) => [views.items[views.offsets[session]]]),
    exits: sharesOf(graph.names, (session) => [views.items[views.offsets[session + 1] - 1]]),
    sources: sharesOf(labels.names, (session) => [traffic.source[session]]),
    devices: sharesOf(labels.names, (session) => [traffic.device[session]]),
  };
}
