import type { AntState } from './ant-state.js';
import type { Candidates } from './candidates.js';
import { Feature } from './features.js';
import type { TrainingIndex } from './training-index.js';

const PAGES_RECALLED = 6;
const NEAR_PLACES = 50;
/** That a page links to one which so many do says nothing. */
const LINKED_FROM_EVERYWHERE = 500;

/** Where the back button leads: a visit that returns to the page before has gone back, not on. */
function backStack(pages: readonly number[]): number[] {
  const stack: number[] = [];
  for (const page of pages) {
    if (stack.at(-2) === page) stack.pop();
    else stack.push(page);
  }
  return stack;
}

export function addMemoryFeatures(candidates: Candidates, pages: readonly number[]): void {
  const last = pages.length - 1;
  let revisits = 0;
  for (let at = 0; at <= last; at++) {
    candidates.add(pages[at], Feature.timesSeen, 1);
    if (pages.includes(pages[at], at + 1)) revisits++;
    else candidates.add(pages[at], Feature.recency, 1 / Math.sqrt(Math.max(1, last - at)));
  }
  const stack = backStack(pages);
  if (stack.length > 1) candidates.add(stack[stack.length - 2], Feature.backButton, 1);
  if (last > 0) candidates.add(pages[last - 1], Feature.previous, 1);
  candidates.add(pages[0], Feature.entry, 1);
  candidates.situation[Feature.depth] = last;
  candidates.situation[Feature.atEntry] = Number(last === 0);
  candidates.situation[Feature.justWentBack] = Number(pages.at(-3) === pages[last]);
  candidates.situation[Feature.revisits] = revisits / pages.length;
}

export function addLinkFeatures(
  candidates: Candidates,
  { data, pageCount, linksToPage }: TrainingIndex,
  visit: AntState,
): void {
  const { offsets, items } = data.graph.links;
  const current = visit.pages[visit.pages.length - 1];
  const crawled = current < pageCount ? items.subarray(offsets[current], offsets[current + 1]) : [];
  const links = visit.links ?? crawled;
  for (let place = 0; place < links.length; place++) {
    candidates.add(links[place], Feature.linked, 1);
    candidates.add(links[place], Feature.linkPlace, 1 / Math.sqrt(place + 1));
  }
  for (let place = 0; place < crawled.length; place++) {
    candidates.add(crawled[place], Feature.mention, data.text.mentions[offsets[current] + place]);
  }
  candidates.situation[Feature.linksHere] = links.length;
  for (const [back, page] of visit.pages.slice(-4).reverse().entries()) {
    if (page >= pageCount || linksToPage.lengthOf(page) > LINKED_FROM_EVERYWHERE) continue;
    if (back === 0) candidates.addToAll(linksToPage, page, Feature.linksBack, 1);
    else candidates.addToAll(linksToPage, page, Feature.linksToVisit, 1 / 2);
  }
  for (let back = 1; back <= PAGES_RECALLED && back < visit.pages.length; back++) {
    const page = visit.pages[visit.pages.length - 1 - back];
    if (page >= pageCount || page === current) continue;
    if (back === 1) candidates.addToAll(data.graph.links, page, Feature.linkedFromPrevious, 1);
    else candidates.addToAll(data.graph.links, page, Feature.linkedEarlier, 1 / 3);
  }
}

const nearness = (distance: number): number => 1 / Math.sqrt(Math.ceil(distance));

export function addAddressFeatures(
  candidates: Candidates,
  targets: readonly number[],
  { addresses }: TrainingIndex,
  visit: AntState,
): void {
  const here = visit.addresses[visit.addresses.length - 1];
  const earlier = visit.addresses.slice(-PAGES_RECALLED, -1);
  for (const page of targets) {
    const there = addresses.ofPage[page];
    if (there.section === here.section) candidates.add(page, Feature.sameSection, 1);
    if (there.asFolder === here.folder) candidates.add(page, Feature.parentFolder, 1);
    if (there.folder === here.asFolder) candidates.add(page, Feature.child, 1);
    if (there.folder !== here.folder) continue;
    candidates.add(page, Feature.sameFolder, 1);
    for (const { place } of earlier) {
      const gap = there.place - place;
      if (gap !== 0 && Math.abs(gap) < NEAR_PLACES)
        candidates.add(
          page,
          gap > 0 ? Feature.aheadOfVisit : Feature.behindVisit,
          nearness(Math.abs(gap)) / 2,
        );
    }
    const offset = there.place - here.place;
    if (Math.abs(offset) < NEAR_PLACES)
      candidates.add(page, offset > 0 ? Feature.ahead : Feature.behind, nearness(Math.abs(offset)));
  }
  const before = visit.addresses.at(-2);
  if (before?.folder !== here.folder) return;
  const moved = here.place - before.place;
  candidates.situation[Feature.stayedInFolder] = 1;
  if (moved !== 0)
    candidates.situation[moved > 0 ? Feature.movedAhead : Feature.movedBehind] = nearness(Math.abs(moved));
}
