import type { Group } from '../../../contract/report/index.js';
import { indices, largest, spread } from '../../../support/arrays.js';
import type { Clustering } from '../cluster/index.js';
import type { AnalysisContext } from '../run/context.js';
import type { SiteText } from '../text/index.js';
import type { Period } from '../traffic/period.js';
import { multiPageSessions, walksOf } from '../traffic/walks.js';
import { describeSessions } from './describe.js';
import { type Grouping, likeliestGroup } from './form.js';
import { type KnownGroup, recallPages, recognise, rememberPages } from './identity.js';
import type { Interest } from './interests.js';

const KEYWORDS = 8;
const WORDS_IN_A_NAME = 3;
const SESSIONS_DESCRIBED = 20_000;

/** Forms the groups from the clusters of a period. */
export function groupVisits(
  { graph, runner }: AnalysisContext,
  { walks }: Period,
  { clusters }: Clustering,
  known: readonly KnownGroup[],
): Promise<Grouping> {
  return runner.run('formGroups', {
    walks,
    pageCount: graph.names.length,
    clusters,
    earlier: recallPages(known, graph.names),
  });
}

/** By session: its group. */
export function assignGroups({ traffic: { views } }: AnalysisContext, grouping: Grouping): Uint8Array {
  return new Uint8Array(views.count).map((_, session) =>
    likeliestGroup(grouping, views.items, views.offsets[session], views.offsets[session + 1]),
  );
}

/** Fits each group's μ in the period that formed it, and tests it on the visits since. */
export function findInterests(
  { traffic, graph, runner }: AnalysisContext,
  period: Period,
  grouping: Grouping,
  text: SiteText,
): Promise<Interest[]> {
  return runner.run('inferInterests', {
    grouping,
    walks: period.walks,
    laterWalks: walksOf(traffic, multiPageSessions(traffic, period.sessions)),
    links: graph.links,
    vectors: text.vectors,
    fitness: text.fitness,
  });
}

export interface GroupFindings {
  grouping: Grouping;
  groupOfSession: Uint8Array;
  interests: Interest[];
}

/** The groups as a reader meets them, in the order of `grouping`, under the names they had before. */
export function presentGroups(
  context: AnalysisContext,
  { grouping, groupOfSession, interests }: GroupFindings,
  { words, titleOf }: { words: readonly string[]; titleOf: (page: number) => string },
  known: readonly KnownGroup[],
): { groups: Group[]; known: KnownGroup[] } {
  const { names } = context.graph;
  const visits = multiPageSessions(context.traffic);
  const earlier = recognise(grouping.views, recallPages(known, names)).map((index) =>
    index === undefined ? undefined : known[index],
  );
  const takenNames = new Set(earlier.map((group) => group?.name));
  let lastId = Math.max(0, ...known.map(({ id }) => Number(id.slice(1))));

  const identify = (group: number, keywords: string[]): Omit<KnownGroup, 'pages'> => {
    const before = earlier[group];
    // A name stays, unless the group has only now shown what it is interested in.
    if (before && (before.namedByInterest || keywords.length === 0)) return before;
    const tellingness = (page: number): number =>
      grouping.views[group][page] * Math.log(grouping.lift[group][page]);
    const choices = [
      ...(keywords.length > 0
        ? [
            keywords
              .slice(0, WORDS_IN_A_NAME)
              .join(', ')
              .replace(/^./u, (first) => first.toUpperCase()),
          ]
        : []),
      ...(interests.length === 1 ? ['All visitors'] : []),
      ...largest(indices(names.length), interests.length, tellingness).map(
        (page) => `Around ${titleOf(page)}`,
      ),
    ];
    const id = before?.id ?? `g${++lastId}`;
    const name = choices.find((choice) => !takenNames.has(choice)) ?? `${choices[0]} (${id})`;
    takenNames.add(name);
    return { id, name, namedByInterest: keywords.length > 0 };
  };

  const presented = interests.map(({ confirmed, terms }, group) => {
    const keywords = confirmed ? terms.slice(0, KEYWORDS).map(({ term }) => words[term]) : [];
    const identity = identify(group, keywords);
    const sessions = visits.filter((session) => groupOfSession[session] === group);
    const described = describeSessions(context, spread(sessions, SESSIONS_DESCRIBED));
    const share = sessions.length / Math.max(1, visits.length);
    return {
      group: {
        id: identity.id,
        name: identity.name,
        share,
        keywords,
        ...described,
        sessions: sessions.length,
      },
      known: { ...identity, pages: rememberPages(grouping.views[group], names) },
    };
  });
  return { groups: presented.map(({ group }) => group), known: presented.map((each) => each.known) };
}
