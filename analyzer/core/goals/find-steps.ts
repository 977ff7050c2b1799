import { eventMatcher, eventTarget } from '../../../contract/goal.js';
import { countWhere, largest } from '../../../support/arrays.js';
import { Counter } from '../../../support/counter.js';
import type { Traffic } from '../traffic/index.js';
import { isThankYouPage } from './guess.js';
import { type Actions, NEVER, type RunGoal, sessionsReaching } from './reach.js';
import { type Passage, passageOf, type Step, stepOf } from './steps.js';

/** A step was taken by this share of the converting visits. Records have holes, and people skip steps. */
const LEAST_SUPPORT = 0.4;
/** And its visits convert this much more often than all do, unless nearly every conversion took it. */
const LEAST_LIFT = 1.25;
const NEARLY_ALL = 0.8;
/** A section stands in for its pages where this share of the conversions is in none but its lesser ones. */
const SECTION_GAIN = 0.15;
/** An event and a page that share this much of their visits are one step. */
const TWINS = 0.6;
const MOST_CANDIDATES = 12;
const MOST_STEPS = 5;

type SectionedActions = Actions & Pick<Traffic, 'sections'>;

/** The pages, sections and events that many converting visits met on their way. */
function commonSteps(traffic: SectionedActions, goal: RunGoal, converting: number[]): Step[] {
  const { views, events, pages, sections } = traffic;
  const sectionOf = (page: string): string | undefined => sections.names[sections.ofPage[pages.find(page)!]];
  const [byPage, bySection, byEvent] = [new Counter(), new Counter(), new Counter()];
  for (const session of converting) {
    const seen = [...new Set(views.items.subarray(views.offsets[session], goal.from[session]))]
      .map((page) => pages.names[page])
      .filter((page) => !isThankYouPage(page));
    for (const page of seen) byPage.add(page);
    for (const section of new Set(seen.map(sectionOf))) if (section) bySection.add(section);
    for (const event of new Set(events.name.subarray(events.offsets[session], events.offsets[session + 1])))
      byEvent.add(events.names.names[event]);
  }
  const common = (counter: Counter): string[] =>
    counter
      .largestFirst()
      .filter(([, count]) => count >= LEAST_SUPPORT * converting.length)
      .slice(0, MOST_CANDIDATES)
      .map(([name]) => name);
  const busiestIn = (section: string) =>
    byPage.largestFirst().find(([page]) => sectionOf(page) === section)![1];
  const choices = common(bySection).filter(
    (section) =>
      sections.isFolded[sections.names.indexOf(section)] ||
      bySection.of(section) - busiestIn(section) >= SECTION_GAIN * converting.length,
  );
  const targets = [
    ...common(byPage).filter((page) => !choices.includes(sectionOf(page) ?? '')),
    ...common(byEvent)
      .filter((name) => !eventMatcher(goal.target)(name))
      .map(eventTarget),
  ];
  return [
    ...choices.map((section) => ({ ...stepOf(traffic, section), isChoice: true })),
    ...targets.map((target) => stepOf(traffic, target)),
  ];
}

/** The steps that lead to a goal, in the order in which converting visits mostly take them. */
export function findSteps(traffic: SectionedActions, goal: RunGoal): Passage[] {
  // Whoever lands on the goal took no way to it.
  const converting = sessionsReaching(goal).filter(
    (session) => goal.from[session] > traffic.views.offsets[session],
  );
  const shareOf = (holds: (session: number) => boolean): number =>
    countWhere(holds, 0, traffic.views.count) / traffic.views.count;
  const candidates = commonSteps(traffic, goal, converting)
    .map((step) => {
      const passage = passageOf(traffic, goal, step);
      const support =
        converting.filter((session) => passage.first(session) !== NEVER).length / converting.length;
      return {
        passage,
        support,
        reach: shareOf((session) => passage.first(session) !== NEVER),
      };
    })
    .filter(
      ({ support, reach }) =>
        support >= NEARLY_ALL || (support >= LEAST_SUPPORT && support >= LEAST_LIFT * reach),
    );

  const areTwins = (a: Passage, b: Passage): boolean =>
    !a.isEvent !== !b.isEvent &&
    shareOf(
      (session) =>
        a.first(session) !== NEVER &&
        b.first(session) !== NEVER &&
        Math.abs(a.first(session) - b.first(session)) < 1,
    ) >=
      TWINS * shareOf((session) => a.first(session) !== NEVER || b.first(session) !== NEVER);
  const steps: Passage[] = [];
  for (const { passage } of largest(candidates, Infinity, ({ support }) => support)) {
    if (steps.length < MOST_STEPS && !steps.some((other) => areTwins(other, passage))) steps.push(passage);
  }
  const comesFirst = (a: Passage, b: Passage): number =>
    converting.filter((session) => a.first(session) !== NEVER && a.first(session) < b.first(session)).length;
  return largest(
    steps,
    Infinity,
    (step) => steps.filter((other) => comesFirst(step, other) > comesFirst(other, step)).length,
  );
}
