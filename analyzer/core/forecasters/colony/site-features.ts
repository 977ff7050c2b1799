import type { Visit } from './ant-state.js';
import type { Options } from './candidates.js';
import { Term } from './features.js';
import type { Survey } from './training-index.js';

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

export function senseMemory(options: Options, pages: readonly number[]): void {
  const last = pages.length - 1;
  let revisits = 0;
  for (let at = 0; at <= last; at++) {
    options.add(pages[at], Term.timesSeen, 1);
    if (pages.includes(pages[at], at + 1)) revisits++;
    else options.add(pages[at], Term.recency, 1 / Math.sqrt(Math.max(1, last - at)));
  }
  const stack = backStack(pages);
  if (stack.length > 1) options.add(stack[stack.length - 2], Term.backButton, 1);
  if (last > 0) options.add(pages[last - 1], Term.previous, 1);
  options.add(pages[0], Term.entry, 1);
  options.situation[Term.depth] = last;
  options.situation[Term.atEntry] = Number(last === 0);
  options.situation[Term.justWentBack] = Number(pages.at(-3) === pages[last]);
  options.situation[Term.revisits] = revisits / pages.length;
}

export function senseLinks(options: Options, { ground, pageCount, linksToPage }: Survey, visit: Visit): void {
  const { offsets, items } = ground.graph.links;
  const current = visit.pages[visit.pages.length - 1];
  const crawled = current < pageCount ? items.subarray(offsets[current], offsets[current + 1]) : [];
  const links = visit.links ?? crawled;
  for (let place = 0; place < links.length; place++) {
    options.add(links[place], Term.linked, 1);
    options.add(links[place], Term.linkPlace, 1 / Math.sqrt(place + 1));
  }
  for (let place = 0; place < crawled.length; place++) {
    options.add(crawled[place], Term.mention, ground.text.mentions[offsets[current] + place]);
  }
  options.situation[Term.linksHere] = links.length;
  for (const [back, page] of visit.pages.slice(-4).reverse().entries()) {
    if (page >= pageCount || linksToPage.lengthOf(page) > LINKED_FROM_EVERYWHERE) continue;
    if (back === 0) options.addToAll(linksToPage, page, Term.linksBack, 1);
    else options.addToAll(linksToPage, page, Term.linksToVisit, 1 / 2);
  }
  for (let back = 1; back <= PAGES_RECALLED && back < visit.pages.length; back++) {
    const page = visit.pages[visit.pages.length - 1 - back];
    if (page >= pageCount || page === current) continue;
    if (back === 1) options.addToAll(ground.graph.links, page, Term.linkedFromPrevious, 1);
    else options.addToAll(ground.graph.links, page, Term.linkedEarlier, 1 / 3);
  }
}

const nearness = (distance: number): number => 1 / Math.sqrt(Math.ceil(distance));

export function senseAddresses(
  options: Options,
  targets: readonly number[],
  { addresses }: Survey,
  visit: Visit,
): void {
  const here = visit.addresses[visit.addresses.length - 1];
  const earlier = visit.addresses.slice(-PAGES_RECALLED, -1);
  for (const page of targets) {
    const there = addresses.ofPage[page];
    if (there.section === here.section) options.add(page, Term.sameSection, 1);
    if (there.asFolder === here.folder) options.add(page, Term.parentFolder, 1);
    if (there.folder === here.asFolder) options.add(page, Term.child, 1);
    if (there.folder !== here.folder) continue;
    options.add(page, Term.sameFolder, 1);
    for (const { place } of earlier) {
      const gap = there.place - place;
      if (gap !== 0 && Math.abs(gap) < NEAR_PLACES)
        options.add(page, gap > 0 ? Term.aheadOfVisit : Term.behindVisit, nearness(Math.abs(gap)) / 2);
    }
    const offset = there.place - here.place;
    if (Math.abs(offset) < NEAR_PLACES)
      options.add(page, offset > 0 ? Term.ahead : Term.behind, nearness(Math.abs(offset)));
  }
  const before = visit.addresses.at(-2);
  if (before?.folder !== here.folder) return;
  const moved = here.place - before.place;
  options.situation[Term.stayedInFolder] = 1;
  if (moved !== 0)
    options.situation[moved > 0 ? Term.movedAhead : Term.movedBehind] = nearness(Math.abs(moved));
}
