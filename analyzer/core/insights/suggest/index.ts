import type { SuggestedLink, Suggestions } from '../../../../contract/report/suggestions.js';
import type { Snapshot } from '../../../../contract/snapshot.js';
import { firstWhere, largest } from '../../../../support/arrays.js';
import { seededRandom } from '../../../../support/random.js';
import { Colony, type ColonyModel } from '../../forecasters/colony/colony.js';
import type { GoalAhead } from '../../goals/ahead.js';
import { type TaskPages, taskPagesOf } from '../../goals/finish.js';
import type { SiteText } from '../../text/index.js';
import type { Traffic } from '../../traffic/index.js';
import { weigh } from '../persistence.js';
import { followUp } from './adoption.js';
import { clicksSaved, commonestRoute, findCandidates } from './candidates.js';
import { meanClicks, measureDemand } from './demand.js';
import { addLink, roundEffect, tenths } from './release.js';
import { viewColumnsOf } from './view-columns.js';

export interface SuggestionInput {
  traffic: Traffic;
  snapshot?: Snapshot;
  text: SiteText;
  /** Absent where another method was trained. */
  colony?: ColonyModel;
  taskPages?: TaskPages;
  mainGoal?: GoalAhead;
  /** The site's visits in a week. */
  weeklySessions: number;
  previous?: Suggestions;
  /** Milliseconds since 1970. */
  now: number;
  seed: number;
}

const MOST_SUGGESTIONS = 5;
const SHARED_WORDS = 4;
/** This many of the latest views nominate the links, and the whole window gives their figures. */
const NOMINATING_VIEWS = 400_000;
const UNSEEN_LINKS =
  'No link is suggested from a page that JavaScript draws, because the crawl cannot see its links.';

function sharedWords(
  { vectors: { offsets, items, values }, words }: SiteText,
  from: number,
  to: number,
): string[] {
  const weights = new Map<number, number>();
  for (let at = offsets[from]; at < offsets[from + 1]; at++) weights.set(items[at], values[at]);
  const shared: [word: string, weight: number][] = [];
  for (let at = offsets[to]; at < offsets[to + 1]; at++) {
    if (weights.has(items[at])) shared.push([words[items[at]], values[at] * weights.get(items[at])!]);
  }
  return largest(shared, SHARED_WORDS, ([, weight]) => weight).map(([word]) => word);
}

function findLinks(
  {
    traffic,
    snapshot,
    text,
    seed,
    taskPages = taskPagesOf(traffic, []),
    mainGoal,
    weeklySessions,
  }: SuggestionInput,
  model: ColonyModel,
): SuggestedLink[] {
  const { graph } = model.data;
  const { names } = graph;
  const { offsets, items } = traffic.views;
  const columnsFrom = (first: number) =>
    viewColumnsOf(traffic, names.length, weeklySessions, first, mainGoal);
  const firstLatest = firstWhere(
    offsets.length,
    (session) => items.length - offsets[session] <= NOMINATING_VIEWS,
  );
  const latest = columnsFrom(firstLatest);
  const cutShort = new Set(snapshot?.pages.filter(({ hasMoreLinks }) => hasMoreLinks).map(({ url }) => url));
  const candidates = findCandidates(graph, latest, MOST_SUGGESTIONS, taskPages.inTurn).filter(
    ({ from }) => !cutShort.has(names[from]),
  );
  if (candidates.length === 0) return [];

  const visits = firstLatest === 0 ? latest : columnsFrom(0);
  const colony = Colony.of(model);
  const links = candidates.flatMap(({ from, to }): SuggestedLink[] => {
    const demand = measureDemand(visits, from, to);
    const { halves, isRecent, isLasting } = weigh(
      traffic,
      demand.detours.map(({ start }) => traffic.start[traffic.views.indexAt(start)]),
    );
    if (!isRecent || !isLasting) return [];
    const commonest = commonestRoute(visits, demand);
    const { effect } = addLink(
      { graph, visits, colony, from, to, demand, random: seededRandom(seed) },
      false,
    );
    const evidence = {
      visits: demand.visits,
      detours: demand.detours.length,
      halves,
      clicks: tenths(meanClicks(demand)),
      route: commonest.route.map((page) => names[page]),
      routeVisits: commonest.visits,
      sharedWords: sharedWords(text, from, to),
    };
    const saved = tenths(clicksSaved(demand) * visits.weekly);
    return [{ from: names[from], to: names[to], evidence, effect: roundEffect(effect), clicksSaved: saved }];
  });
  return links.filter((link) => link.clicksSaved > 0).sort((a, b) => b.clicksSaved - a.clicksSaved);
}

/** Finds the links that visitors most lack, and follows up those that earlier runs suggested. */
export function suggestLinks(input: SuggestionInput): Suggestions {
  const { colony, previous, snapshot } = input;
  const note = snapshot?.pages.some(({ isShell }) => isShell) ? UNSEEN_LINKS : undefined;
  const none = (why: string): Suggestions => ({ links: [], ...followUp([], previous, input), note: why });
  if (!colony) return none('Links are suggested by the colony method only.');
  if (colony.data.graph.links.items.length === 0) {
    return none(
      note ?? 'Links can be suggested only where the site’s own are known, from a crawl or a pages file.',
    );
  }
  const links = findLinks(input, colony);
  return { links, ...followUp(links, previous, input), ...(note && { note }) };
}
