import type { Behaviour, VisitFilter } from '../../../contract/filter.js';
import { indices } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import { isoDay } from '../../../support/zones.js';
import { findSteps } from '../goals/find-steps.js';
import { alongTheWay, eachArrival, followFunnel, type StepSessions } from '../goals/funnel.js';
import { CONVERSIONS_NEEDED, reachOf, type RunGoal, sessionsReaching } from '../goals/reach.js';
import { passageOf, stepOf } from '../goals/steps.js';
import { measureDemand } from '../insights/suggest/demand.js';
import { viewColumnsOf } from '../insights/suggest/view-columns.js';
import { eachDetour, eachReturn } from '../insights/wandering.js';
import { placesOf, type Steps } from '../traffic/fold.js';
import { sessionsTaking } from '../traffic/routes.js';
import type { Paths } from './paths.js';
import { findGoal } from './select.js';

/** Gives the sessions in any order, some perhaps twice. */
type Finder = (paths: Paths, at: readonly string[], filter: VisitFilter) => Iterable<number>;

const NO_PAGE = -2;
const idsIn = ({ pages }: Steps, names: readonly string[]): number[] =>
  names.map((name) => pages.find(name) ?? NO_PAGE);

/** Sections stand for their pages only where one is named. */
const among = (paths: Paths, names: readonly string[]): Steps =>
  names.some((name) => paths.sections.names.includes(name)) ? placesOf(paths) : paths;

export function goalNamed(paths: Paths, name: string | undefined): RunGoal {
  const goal = findGoal(paths.goals, name);
  return { ...goal, ...reachOf(paths, goal.target), guessed: false };
}

/** Each candidate step takes memory for every session, so steps are found among this many of the latest. */
const SESSIONS_SEARCHED = 300_000;

function foundSteps({ pages, views, events, sections }: Paths, goal: RunGoal): string[] {
  const first = Math.max(0, views.count - SESSIONS_SEARCHED);
  const latest = {
    pages,
    sections,
    views: new Sequences(views.offsets.subarray(first), views.items),
    events: { ...events, offsets: events.offsets.subarray(first) },
  };
  const reach = { ...goal, from: goal.from.subarray(first), value: goal.value.subarray(first) };
  if (sessionsReaching(reach).length < CONVERSIONS_NEEDED) return [];
  return findSteps(latest, reach).map(({ name }) => name);
}

export function funnelOf(paths: Paths, goal: RunGoal): StepSessions[] {
  const steps = goal.steps ?? foundSteps(paths, goal);
  return followFunnel(
    goal,
    steps.map((name) => passageOf(paths, goal, stepOf(paths, name))),
  );
}

const atStep =
  (which: 'took' | 'lost', narrowed = (funnel: StepSessions[]) => funnel): Finder =>
  (paths, [step], filter) => {
    const funnel = funnelOf(paths, goalNamed(paths, filter.funnel));
    return narrowed(funnel).find(({ passage }) => passage.name === step)?.[which] ?? [];
  };

const onTheWay =
  (onlyLeavers: boolean): Finder =>
  (paths, at, filter) => {
    const { views, parent } = paths;
    const [page, from] = idsIn(paths, at);
    const found: number[] = [];
    eachArrival(paths, goalNamed(paths, filter.funnel), (view, session, hasLeft) => {
      const isThere = views.items[view] === page && (at.length === 1 || views.items[parent[view]] === from);
      if (isThere && (hasLeft || !onlyLeavers)) found.push(session);
    });
    return found;
  };

/** The report finds dead ends among places, whether or not this one is a section. */
const clickedTo =
  (onlyLeavers: boolean): Finder =>
  (paths, at) => {
    const places = placesOf(paths);
    const [page] = idsIn(places, at);
    return indices(places.views.count).filter((session) => {
      const pages = places.views.at(session);
      const position = pages.indexOf(page);
      return position > 0 && (!onlyLeavers || position === pages.length - 1);
    });
  };

export const isAboutMissing = (did?: Behaviour) =>
  did === 'missing' || did === 'broken-link' || did === 'missing-unlinked';

/** The meetings with a missing page that a filter asks about, if it asks about any. */
export function missingIn(
  { broken }: Paths,
  { did, at = [], from, to }: VisitFilter,
): Paths['broken'] | undefined {
  if (!isAboutMissing(did)) return undefined;
  const finding = { missing: undefined, 'broken-link': 'linked', 'missing-unlinked': 'unlinked' }[did];
  return broken.filter(
    (step) =>
      step.page === at[0] &&
      (!finding || step.finding === finding) &&
      (at.length === 1 || step.from === at[1]) &&
      isoDay(step.day) >= (from ?? '') &&
      (!to || isoDay(step.day) <= to),
  );
}

const metMissing: Finder = (paths, _, filter) => missingIn(paths, filter)!.map(({ session }) => session);

export const FINDERS: Record<Behaviour, Finder> = {
  'went-on': ({ views }) => indices(views.count).filter((session) => views.lengthOf(session) > 1),
  route(paths, at) {
    const steps = among(paths, at);
    return sessionsTaking(steps, idsIn(steps, at));
  },
  detour(paths, at) {
    const { items } = paths.views;
    const [from, to] = idsIn(paths, at);
    const found: number[] = [];
    eachDetour(paths, paths.skimSeconds, (first, last, session) => {
      if (items[first] === from && items[last] === to) found.push(session);
    });
    return found;
  },
  'long-way'(paths, at) {
    const [from, to] = idsIn(paths, at);
    const { detours } = measureDemand(viewColumnsOf(paths, paths.pages.size, 0), from, to);
    return detours.map(({ start }) => paths.views.indexAt(start));
  },
  'turned-back'(paths, at) {
    const pages = idsIn(paths, at);
    const found: number[] = [];
    eachReturn(paths, paths.skimSeconds, (from, to, session) => {
      if (from === pages[0] && to === pages[1]) found.push(session);
    });
    return found;
  },
  'clicked-to': clickedTo(false),
  'dead-end': clickedTo(true),
  missing: metMissing,
  'broken-link': metMissing,
  'missing-unlinked': metMissing,
  step: atStep('took'),
  lost: atStep('lost'),
  'came-along': atStep('took', alongTheWay),
  stalled: atStep('lost', alongTheWay),
  'on-the-way': onTheWay(false),
  'left-on-the-way': onTheWay(true),
};
