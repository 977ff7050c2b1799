import type { AdoptedLink, OpenSuggestion, Suggestions } from '../../../../contract/report/suggestions.js';
import type { Snapshot } from '../../../../contract/snapshot.js';
import { firstWhere } from '../../../../support/arrays.js';
import { DAY } from '../../../../support/time.js';
import type { Traffic } from '../../traffic/index.js';
import { measureDemand } from './demand.js';
import { tenths } from './release.js';
import { viewColumnsOf } from './view-columns.js';

const WATCHED_FOR = 180 * DAY;
const MOST_WATCHED = 50;
const MOST_ADOPTED = 20;
const FEWEST_VISITS = 30;

function observe(link: AdoptedLink, traffic: Traffic): AdoptedLink {
  const { pages, start } = traffic;
  const foundAt = Date.parse(link.foundAt);
  const from = pages.find(link.from);
  if (from === undefined) return link;
  const since = viewColumnsOf(
    traffic,
    pages.size,
    0,
    firstWhere(start.length, (session) => start[session] >= foundAt),
  );
  const { visits, straight, reached } = measureDemand(since, from, pages.find(link.to) ?? -1);
  if (visits < FEWEST_VISITS) return link.observed ? link : { ...link, visitsSince: visits };
  const scaled = (count: number): number => tenths((count / visits) * link.estimated.visits);
  return {
    ...link,
    visitsSince: visits,
    observed: { clicksAfter: scaled(straight.length), reachedAfter: scaled(reached) },
  };
}

/** Looks in the crawl for the links that earlier runs suggested, and measures those that have been added. */
export function followUp(
  links: Suggestions['links'],
  previous: Suggestions | undefined,
  { traffic, snapshot, now }: { traffic: Traffic; snapshot?: Snapshot; now: number },
): Pick<Suggestions, 'adopted' | 'open'> {
  const linksOn = new Map(snapshot?.pages.map((page) => [page.url, page.links]));
  const exists = ({ from, to }: OpenSuggestion): boolean => linksOn.get(from)?.includes(to) === true;
  const same = (a: OpenSuggestion) => (b: OpenSuggestion) => a.from === b.from && a.to === b.to;

  const earlier = previous?.open ?? [];
  const foundAt = new Date(snapshot?.takenAt || now).toISOString();
  const found = earlier.filter(exists).map((link): AdoptedLink => ({ ...link, foundAt, visitsSince: 0 }));
  const adopted = [...found, ...(previous?.adopted.filter((link) => !found.some(same(link))) ?? [])]
    .slice(0, MOST_ADOPTED)
    // The figures of a link that has been taken away again stay as they were.
    .map((link) => (exists(link) ? observe(link, traffic) : link));

  const suggestedAt = new Date(now).toISOString();
  const tonight = links.map(({ from, to, effect }) => ({ from, to, suggestedAt, estimated: effect }));
  const stillOpen = earlier.filter(
    (link) => !exists(link) && !tonight.some(same(link)) && now - Date.parse(link.suggestedAt) < WATCHED_FOR,
  );
  return { adopted, open: [...tonight, ...stillOpen].slice(0, MOST_WATCHED) };
}
