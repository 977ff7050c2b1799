import { leakFilters, type VisitFilter } from '../../../contract/filter.js';
import type { Edit, GoalReport, SuggestedLink } from '../../../contract/report/index.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { Counter } from '../../../support/counter.js';
import { NEVER, type RunGoal } from '../goals/reach.js';
import type { JudgedStep } from '../insights/broken-links.js';
import { weigh } from '../insights/persistence.js';
import { weeklyRate } from '../traffic/coverage.js';

import { FEWEST_SESSIONS } from '../insights/tally.js';
import { sessionsPassing } from '../query/filter.js';
import type { Paths } from '../query/paths.js';
import type { AnalysisContext } from './context.js';

// No advice is better than wrong advice. That visits end somewhere, or turn back, is no failure in itself.

/** In each half of the window, a leak has at least this many times the usual odds of losing a visit. */
const LEAK_ODDS = 1.5;
/** People who followed a dead link from elsewhere look around. Robots do not. */
const LEAST_STAYED = 0.2;
/** Quotes, brackets and operators show a piece of a script that a robot took for an address. */
const SCRIPT_FRAGMENT = /['"<>()[\]{}\\^|]|\/\+|\+$/;

export interface EditInput {
  paths: Paths;
  snapshot?: Snapshot;
  brokenSteps: readonly JudgedStep[];
  mainGoal?: GoalReport;
  links: readonly SuggestedLink[];
}

function leakEdits({ traffic }: AnalysisContext, { paths, mainGoal }: EditInput): Edit[] {
  return (mainGoal?.leaks ?? []).flatMap((leak): Edit[] => {
    const filters = leakFilters(mainGoal!.name, leak);
    const [came, lost] = [filters.came, filters.lost].map((filter) =>
      weigh(
        traffic,
        Array.from(sessionsPassing(paths, filter), (session) => traffic.start[session]),
      ),
    );
    const standsOut = (half: 0 | 1): boolean =>
      lost.halves[half] * (1 - leak.usualRate) >
      LEAK_ODDS * leak.usualRate * (came.halves[half] - lost.halves[half]);
    if (!lost.isRecent || !lost.isLasting || !standsOut(0) || !standsOut(1)) return [];
    const { at, from, device, atStake } = leak;
    return [
      {
        kind: 'leak',
        at,
        from,
        device,
        visits: leak.lost,
        filter: filters.lost,
        halves: lost.halves,
        conversions: atStake,
      },
    ];
  });
}

/** The conversions that these sessions would have had at the rate of those like them, less the ones they had. */
function conversionsMissed(goal: RunGoal, sessions: readonly number[], alike: Int32Array): number {
  const own = new Set(sessions);
  const converted = (some: ArrayLike<number> & Iterable<number>): number =>
    [...some].filter((session) => goal.from[session] > NEVER).length;
  const others = alike.filter((session) => !own.has(session));
  return Math.max(
    0,
    (sessions.length * converted(others)) / Math.max(1, others.length) - converted(sessions),
  );
}

function missingPageEdits(
  { traffic, goals }: AnalysisContext,
  { paths, snapshot, brokenSteps, mainGoal }: EditInput,
): Edit[] {
  const stepsOf = new Map<string, Record<JudgedStep['finding'], JudgedStep[]>>();
  for (const step of brokenSteps) {
    if (!stepsOf.has(step.page)) stepsOf.set(step.page, { linked: [], unlinked: [], mended: [] });
    stepsOf.get(step.page)![step.finding].push(step);
  }
  const gone = new Set(snapshot?.gone);
  const judged = (steps: JudgedStep[], alike: VisitFilter) => {
    const timeOf = new Map(steps.map(({ session, time }) => [session, time]));
    const { halves, isRecent, isLasting } = weigh(traffic, [...timeOf.values()]);
    const conversions =
      isRecent && mainGoal
        ? conversionsMissed(goals[0], [...timeOf.keys()], sessionsPassing(paths, alike))
        : undefined;
    return { isRecent, isLasting, figures: { visits: timeOf.size, halves, conversions } };
  };
  const mend = (at: string, steps: JudgedStep[]): Edit[] => {
    const links = new Counter();
    for (const step of steps) links.add(step.from!);
    const from = links.largestFirst().at(0)?.[0];
    const { isRecent, isLasting, figures } = judged(steps, { saw: from, did: 'went-on' });
    // The crawl is a witness of its own, so a link that broke last week need not wait for the window to turn.
    if (!isRecent || !(gone.has(at) || (isLasting && !SCRIPT_FRAGMENT.test(at)))) return [];
    return [
      {
        kind: 'mend',
        at,
        from,
        otherLinks: links.size - 1,
        filter: { did: 'broken-link', at: [at] },
        ...figures,
      },
    ];
  };
  const redirect = (at: string, steps: JudgedStep[]): Edit[] => {
    const stayed = steps.filter(
      ({ from, source, session }) =>
        from === undefined && source !== 'direct' && session < traffic.views.count,
    );
    if (
      traffic.pages.find(at) === undefined &&
      stayed.length < Math.max(FEWEST_SESSIONS, LEAST_STAYED * steps.length)
    )
      return [];
    const { isRecent, isLasting, figures } = judged(steps, {});
    return isRecent && isLasting
      ? [{ kind: 'redirect', at, filter: { did: 'missing-unlinked', at: [at] }, ...figures }]
      : [];
  };
  return [...stepsOf].flatMap(([page, { linked, unlinked }]) => [
    ...mend(page, linked),
    ...redirect(page, unlinked),
  ]);
}

function linkEdits({ coverage, oneIn }: AnalysisContext, { links }: EditInput): Edit[] {
  // A link's effect is for a week of the whole site, and an edit's figures are for the visits studied.
  const weeks = 1 / weeklyRate(coverage, oneIn);
  return links.flatMap(({ from, to, evidence, effect }): Edit[] => {
    const conversions = effect.conversions === undefined ? undefined : effect.conversions * weeks;
    if ((conversions ?? 0) <= -1) return [];
    const filter: VisitFilter = { did: 'long-way', at: [from, to] };
    return [
      { kind: 'link', at: to, from, visits: evidence.detours, filter, halves: evidence.halves!, conversions },
    ];
  });
}

/** Of equal stakes, a fault comes before a mere long way round. */
const URGENCY: Edit['kind'][] = ['link', 'redirect', 'mend', 'leak'];

/** The edits that recent visits by people give cause for, all through the window. */
export function findEdits(context: AnalysisContext, input: EditInput): Edit[] {
  const given = { ...input, mainGoal: input.mainGoal?.conversionsNeeded === 0 ? input.mainGoal : undefined };
  return [leakEdits, missingPageEdits, linkEdits]
    .flatMap((find) => find(context, given))
    .map((edit) => ({
      ...edit,
      conversions: edit.conversions === undefined ? undefined : Math.max(0, Math.round(edit.conversions)),
    }))
    .sort(
      (a, b) =>
        (b.conversions ?? 0) - (a.conversions ?? 0) ||
        URGENCY.indexOf(b.kind) - URGENCY.indexOf(a.kind) ||
        b.visits - a.visits,
    );
}
