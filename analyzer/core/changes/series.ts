import type { ChangeSubject, GoalReport } from '../../../contract/report/index.js';
import { countWhere, firstWhere, indices, largest } from '../../../support/arrays.js';
import { followFunnel } from '../goals/funnel.js';
import { NEVER, type RunGoal } from '../goals/reach.js';
import { passageOf, stepOf } from '../goals/steps.js';
import type { WholeDay } from '../insights/calendar.js';
import { type Census, OTHER_PAGES } from '../traffic/index.js';
import { NO_SECTION } from '../traffic/sections.js';

/** Of each kind, so many are followed: those with the busiest days, which must have the `FEWEST_SESSIONS`. */
const MOST_FOLLOWED = 150;
const FEWEST_SESSIONS = 5;

export type SessionTest = (session: number) => boolean;

/** A subject, day by day. */
export interface Series {
  subject: ChangeSubject;
  /** Whether a session is one of those counted. */
  has: SessionTest;
  /** By whole day. */
  counts: number[];
  /** For a rate: the sessions that it is a part of. */
  of?: { has: SessionTest; counts: number[] };
  /** Counts in place of `has`, where not all of the visits are sessions of the traffic. */
  countBetween?: (from: number, to: number) => number;
}

const counted = (days: WholeDay[], has: SessionTest) => ({
  has,
  counts: days.map(({ first, end }) => countWhere(has, first, end)),
});

/** The daily counts of the busiest keys below `size`. `tally` adds a day's sessions to their keys. */
function busiestByDay(days: WholeDay[], size: number, tally: (day: WholeDay, counts: Int32Array) => void) {
  const byDay = days.map((day) => {
    const counts = new Int32Array(size);
    tally(day, counts);
    return counts;
  });
  const peaks = new Int32Array(size);
  for (const counts of byDay)
    for (let key = 0; key < size; key++) peaks[key] = Math.max(peaks[key], counts[key]);
  const busy = indices(size).filter((key) => peaks[key] >= FEWEST_SESSIONS);
  return largest(busy, MOST_FOLLOWED, (key) => peaks[key]).map((key) => ({
    key,
    counts: byDay.map((counts) => counts[key]),
  }));
}

export const totalSeries = (days: WholeDay[]): Series => ({
  subject: { kind: 'sessions' },
  has: () => true,
  counts: days.map(({ first, end }) => end - first),
});

export function sourceSeries({ source, labels }: Census, days: WholeDay[]): Series[] {
  return busiestByDay(days, labels.size, ({ first, end }, counts) => {
    for (let session = first; session < end; session++) counts[source[session]]++;
  }).map(({ key, counts }) => ({
    subject: { kind: 'source', source: labels.names[key] },
    has: (session) => source[session] === key,
    counts,
  }));
}

/** Visits to each section and to each page outside the folded ones, and the rate at which they end there. */
export function pageSeries({ pages, sections, views }: Census, days: WholeDay[]): Series[] {
  const { offsets, items } = views;
  // A key is a page's id, or a section's after all of those.
  const names = [...pages.names, ...sections.names];
  const sectionKey = sections.ofPage.map((section) => (section === NO_SECTION ? -1 : pages.size + section));
  const ownKey = sections.ofPage.map((section, page) =>
    sections.isFolded[section] || names[page] === OTHER_PAGES ? -1 : page,
  );
  const lastSession = new Int32Array(names.length).fill(-1);
  const seen = busiestByDay(days, names.length, ({ first, end }, counts) => {
    const see = (key: number, session: number): void => {
      if (key < 0 || lastSession[key] === session) return;
      lastSession[key] = session;
      counts[key]++;
    };
    for (let session = first; session < end; session++) {
      for (let view = offsets[session]; view < offsets[session + 1]; view++) {
        see(ownKey[items[view]], session);
        see(sectionKey[items[view]], session);
      }
    }
  });
  const exits = new Map(seen.map(({ key }) => [key, days.map(() => 0)]));
  const exitsAt = names.map((_, key) => exits.get(key));
  for (const [day, { first, end }] of days.entries()) {
    for (let session = first; session < end; session++) {
      const page = items[offsets[session + 1] - 1];
      if (exitsAt[page]) exitsAt[page][day]++;
      if (sectionKey[page] >= 0 && exitsAt[sectionKey[page]]) exitsAt[sectionKey[page]]![day]++;
    }
  }
  return seen.flatMap(({ key, counts }): Series[] => {
    const isAt = (view: number): boolean => items[view] === key || sectionKey[items[view]] === key;
    const saw = (session: number): boolean => {
      for (let view = offsets[session]; view < offsets[session + 1]; view++) if (isAt(view)) return true;
      return false;
    };
    return [
      { subject: { kind: 'page', page: names[key] }, has: saw, counts },
      {
        subject: { kind: 'exits', page: names[key] },
        has: (session) => isAt(offsets[session + 1] - 1),
        counts: exits.get(key)!,
        of: { has: saw, counts },
      },
    ];
  });
}

export function brokenSeries({ broken, start }: Census, days: WholeDay[]): Series[] {
  const startsByPage = new Map<string, Map<number, number>>();
  for (const { page, session, time } of broken) {
    const starts = startsByPage.get(page) ?? new Map<number, number>();
    if (!starts.has(session)) startsByPage.set(page, starts.set(session, start[session] ?? time));
  }
  const busy = [...startsByPage].filter(([, starts]) => starts.size >= FEWEST_SESSIONS);
  return largest(busy, MOST_FOLLOWED, ([, starts]) => starts.size).map(([page, starts]) => {
    const times = Float64Array.from(starts.values()).sort();
    const before = (time: number): number => firstWhere(times.length, (at) => times[at] >= time);
    const countBetween = (from: number, to: number): number => before(to) - before(from);
    return {
      subject: { kind: 'broken', page },
      has: (session) => starts.has(session),
      counts: days.map(({ from, to }) => countBetween(from, to)),
      countBetween,
    };
  });
}

/** A goal's conversions, and the loss at each step of its funnel. */
export function goalSeries(traffic: Census, days: WholeDay[], goal: RunGoal, report?: GoalReport): Series[] {
  const passages = report?.funnel.map(({ step }) => passageOf(traffic, goal, stepOf(traffic, step))) ?? [];
  const among = (sessions: number[]): SessionTest => {
    const isAmong = new Uint8Array(traffic.views.count);
    for (const session of sessions) isAmong[session] = 1;
    return (session) => isAmong[session] === 1;
  };
  return [
    {
      subject: { kind: 'goal', goal: goal.name },
      ...counted(days, (session) => goal.from[session] !== NEVER),
    },
    ...followFunnel(goal, passages).map(({ passage, took, lost }): Series => ({
      subject: { kind: 'step', goal: goal.name, step: passage.name },
      ...counted(days, among(lost)),
      of: counted(days, among(took)),
    })),
  ];
}
