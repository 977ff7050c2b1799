import type { View } from '../contract/session.js';
import { pickWeighted, type Random } from '../support/random.js';
import { SECOND } from '../support/time.js';
import { NONE, type Terrain } from './terrain.js';

/** Chances, at each point where the choice comes up. */
const HABITS = {
  arriveAtHome: 0.35,
  arriveWithGoal: 0.3,
  spotWayToGoal: 0.85,
  giveUpGoal: 0.15,
  leaveSatisfied: 0.5,
  leaveDullPage: 0.36,
  leaveGoodPage: 0.2,
  backFromDullPage: 0.3,
  backFromGoodPage: 0.08,
  backByClosingTab: 0.2,
  rereadPage: 0.15,
};
const MAX_VIEWS = 60;

const between = (low: number, high: number, share: number): number => low + (high - low) * share;

/**
 * One person's visit. They browse towards what interests them, or hunt for one page by working down from
 * the menu; they back out of dull pages, and leave when they are satisfied, bored or tired of hunting.
 */
export function visit(terrain: Terrain, audience: number, start: number, random: Random): View[] {
  const happens = (chance: number): boolean => random() < chance;
  const views: View[] = [];
  const seen: number[] = [];
  const history: number[] = [];
  let page = happens(HABITS.arriveAtHome) ? 0 : terrain.drawPage(audience, random);
  let goal = terrain.steered && happens(HABITS.arriveWithGoal) ? terrain.drawPage(audience, random) : NONE;
  let opener = NONE;
  let time = start;

  while (views.length < MAX_VIEWS) {
    const interest = terrain.interest(audience, page);
    const firstTime = !seen.includes(page);
    const reads = firstTime && (goal === NONE || goal === page);
    const engagedMs = Math.round((2 + (reads ? between(12, 70, interest) : 6) * 2 * random()) * SECOND);
    const view: View = { page: terrain.urls[page], time, title: terrain.titles[page], engagedMs };
    if (opener !== NONE) view.from = terrain.urls[opener];
    if (terrain.isBroken(page)) view.notFound = true;
    views.push(view);
    seen.push(page);
    time += engagedMs + Math.round(random() * SECOND);
    opener = NONE;

    const satisfied = page === goal;
    if (satisfied) goal = NONE;
    else if (goal !== NONE && happens(HABITS.giveUpGoal)) break;
    if (firstTime && goal === NONE) goal = terrain.drawWant(page, random);
    if (goal === NONE) {
      const boredom = between(HABITS.leaveDullPage, HABITS.leaveGoodPage, interest);
      if (happens(satisfied || view.notFound ? HABITS.leaveSatisfied : boredom)) break;
    }

    let next = goal !== NONE && happens(HABITS.spotWayToGoal) ? terrain.towards(page, goal) : NONE;
    const turnsBack =
      view.notFound || happens(between(HABITS.backFromDullPage, HABITS.backFromGoodPage, interest));
    if (next === NONE && turnsBack && history.length > 0) {
      page = history.pop()!;
      // Closing a tab shows the page under it without loading it again, so that makes no view.
      if (!happens(HABITS.backByClosingTab)) continue;
      opener = page;
    }
    for (let glance = 0; next === NONE && glance < 4; glance++) {
      const links = terrain.links[page];
      if (links.length === 0) break;
      const link = links[pickWeighted(terrain.pull(audience, page), random)];
      if (!seen.includes(link) || happens(HABITS.rereadPage)) next = link;
    }
    if (next === NONE) break;
    history.push(page);
    page = next;
  }
  return views;
}
