import { isUnsafePage } from '../../../../contract/page/unsafe.js';
import { indices, largest } from '../../../../support/arrays.js';
import { Sequences } from '../../../../support/sequences.js';
import { positionsByKey } from '../../../../support/sparse.js';
import type { SiteGraph } from '../../traffic/site-graph.js';
import { excessDeviance } from '../significance.js';
import { type Demand, LONGEST_DETOUR, meanClicks, measureDemand } from './demand.js';
import type { ViewColumns } from './view-columns.js';

const FEWEST_DETOURS = 5;
const TARGETS_A_PAGE = 8;
const SHORTLIST = 150;
/** How sure the excess of detours over chance must be, as a Poisson deviance: about four standard deviations. */
const LEAST_DEVIANCE = 16;

export interface LinkCandidate {
  from: number;
  to: number;
}

export const clicksSaved = (demand: Demand): number => demand.seekers * (meanClicks(demand) - 1);

/** Unlinked pairs of crawled pages that most often lie a few clicks apart in a visit. */
function shortlist(graph: SiteGraph, { pages, back, counts }: ViewColumns): LinkCandidate[] {
  const links = Sequences.revive(graph.links);
  const viewsOf = positionsByKey(pages, counts.length);
  const detours = new Int32Array(counts.length);
  const pairs = indices(counts.length).flatMap((from) => {
    if (links.lengthOf(from) === 0 || counts[from] < FEWEST_DETOURS) return [];
    const met: number[] = [];
    for (const start of viewsOf.at(from)) {
      for (
        let view = start + 1;
        back[view] > 0 && pages[view] !== from && view - start <= LONGEST_DETOUR;
        view++
      ) {
        if (view > start + 1 && detours[pages[view]]++ === 0) met.push(pages[view]);
      }
    }
    for (const linked of links.at(from)) detours[linked] = 0;
    const often = met.filter((to) => detours[to] >= FEWEST_DETOURS && graph.crawled[to]);
    const best = largest(often, TARGETS_A_PAGE, (to) => detours[to]).map((to) => ({
      from,
      to,
      detours: detours[to],
    }));
    for (const page of met) detours[page] = 0;
    return best;
  });
  return largest(pairs, SHORTLIST, (pair) => pair.detours);
}

export function commonestRoute(
  { pages }: ViewColumns,
  { detours }: Demand,
): { route: number[]; visits: number } {
  const counts = new Map<string, number>();
  for (const { start, arrival } of detours) {
    const route = pages.subarray(start, arrival + 1).join();
    counts.set(route, (counts.get(route) ?? 0) + 1);
  }
  const [[route, visits]] = largest([...counts], 1, ([, count]) => count);
  return { route: route.split(',').map(Number), visits };
}

/** From a page to a part of the site beneath it, and on to one of that part's pages, is what menus are for. */
function isMenuRoute(route: string[]): boolean {
  const isBeneath = (page: string, above: string): boolean => page.startsWith(above.replace(/\/?$/, '/'));
  return route.length === 3 && isBeneath(route[1], route[0]) && isBeneath(route[2], route[1]);
}

function isWanted({ names }: SiteGraph, visits: ViewColumns, to: number, demand: Demand): boolean {
  const { detours, byChance, doubt, fresh, seekers } = demand;
  const expected = byChance + 1;
  if (seekers < FEWEST_DETOURS || detours.length <= expected) return false;
  if (excessDeviance(detours.length, expected) < LEAST_DEVIANCE * (1 + doubt / expected)) return false;
  // A link that a script adds is not in the crawl, but its clicks give it away.
  if (fresh > detours.length / 4 || isUnsafePage(names[to])) return false;
  const route = commonestRoute(visits, demand).route.map((page) => names[page]);
  if (isMenuRoute(route)) return false;
  // Numbered pages that are read in turn are no detour.
  const shapes = route.map((page) => page.replace(/\d+/g, ''));
  return new Set(shapes.slice(1)).size > 1 || !shapes[1].startsWith(shapes[0]) || shapes[0] === '/';
}

/** The missing links that would spare visitors most clicks, best first. None leads to a `barred` page. */
export function findCandidates(
  graph: SiteGraph,
  visits: ViewColumns,
  limit: number,
  barred: ReadonlySet<number> = new Set(),
): LinkCandidate[] {
  const wanted = shortlist(graph, visits).flatMap(({ from, to }) => {
    if (barred.has(to)) return [];
    const demand = measureDemand(visits, from, to);
    if (!isWanted(graph, visits, to, demand)) return [];
    const { route } = commonestRoute(visits, demand);
    const saved = clicksSaved(demand);
    return [{ from, to, route, saved, focus: saved ** 2 / demand.visits }];
  });
  // One crowd of seekers also shows on the pages before, along and after its route. It is densest at its source.
  const within = ({ from, to }: LinkCandidate, route: number[]): boolean =>
    route.includes(from) && route.includes(to);
  const distinct: typeof wanted = [];
  for (const candidate of wanted.sort((a, b) => b.focus - a.focus)) {
    if (!distinct.some((other) => within(candidate, other.route) || within(other, candidate.route)))
      distinct.push(candidate);
  }
  return largest(distinct, limit, ({ saved }) => saved);
}
