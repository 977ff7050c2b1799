import type { Range } from '../../../contract/report/index.js';
import { firstWhere, indices, sum } from '../../../support/arrays.js';
import { DAY, HOUR } from '../../../support/time.js';
import { type Coverage, isCovered } from '../traffic/coverage.js';
import { countRange, holds } from './ranges.js';

// Forecasts counts by the day: a total, and parts of it such as the counts of a page.
export const WEEK = 7;
/** A night's run may start a little earlier than the last, and clock changes move it by an hour. */
export const EARLINESS = 1.5 * HOUR;
const DAYS_READ = 91;
export const DAYS_REHEARSED = 42;
/** Half-lives in days: of the site's level, and of a part's share in it. */
const LEVEL_MEMORY = 3;
export const SHARE_MEMORY = 5;
/** The weekly rhythm is drawn towards a flat one, as if so many weeks had been flat. */
const FLAT_WEEKS = 0.5;
/** A visit often sees a page twice, so counts vary more than a Poisson's would. */
export const CLUMPING = 1.3;
/** The error, as a part of the forecast, that is assumed until rehearsals have shown the site's own. */
const USUAL_ERROR = 0.3;
const USUAL_ERROR_REHEARSALS = 2;

/** A day's counts: the total first, then its parts. Undefined for one that is not covered. */
export type Day = number[] | undefined;

/** A forecast of one count, and what came. */
export interface Rehearsal {
  expected: number;
  actual: number;
}

const knownOf = (days: readonly Day[]) =>
  days.flatMap((counts, day) => (counts ? [{ counts, day, age: days.length - day }] : []));

type KnownDay = ReturnType<typeof knownOf>[number];

/** The days before a shift say nothing of the level after it, once any day does. */
function knownSince(days: readonly Day[], shiftDay: number): KnownDay[] {
  const known = knownOf(days);
  const since = known.filter(({ day }) => day >= shiftDay);
  return since.length > 0 ? since : known;
}

const faded = (known: readonly KnownDay[], memory: number, valueOf: (day: KnownDay) => number): number =>
  sum(known.map((day) => 2 ** (-day.age / memory) * valueOf(day)));

/** The recent level of the total, and its factor on each of the seven days after `days`. */
export function levelAndRhythm(days: readonly Day[], flatWeeks = FLAT_WEEKS, shiftDay = 0) {
  const known = knownOf(days);
  const ratios = indices(WEEK).map(() => ({ counts: 0, usual: 0 }));
  for (const { counts, day } of known.length >= WEEK ? known : []) {
    const first = Math.max(0, Math.min(day - 3, days.length - WEEK));
    const around = days.slice(first, first + WEEK).filter((other) => other !== undefined);
    ratios[day % WEEK].counts += (counts[0] + 1) / (sum(around.map(([total]) => total)) / around.length + 1);
    ratios[day % WEEK].usual++;
  }
  const rhythm = ratios.map(({ counts, usual }) => (counts + flatWeeks) / (usual + flatWeeks));
  const current = knownSince(days, shiftDay);
  const level =
    faded(current, LEVEL_MEMORY, ({ counts }) => counts[0]) /
    faded(current, LEVEL_MEMORY, ({ day }) => rhythm[day % WEEK]);
  return { level, rhythm: indices(WEEK).map((ahead) => rhythm[(days.length + ahead) % WEEK]) };
}

/** The expected counts of the `span` days after `days`: the recent level, shaped by the weekly rhythm. */
function expectedCounts(days: readonly Day[], span: number, shareMemory: number, shiftDay: number): number[] {
  const known = knownSince(days, shiftDay);
  const { level, rhythm } = levelAndRhythm(days, FLAT_WEEKS, shiftDay);
  const total = level * sum(indices(span).map((ahead) => rhythm[ahead % WEEK]));
  const whole = faded(known, shareMemory, ({ counts }) => counts[0]) || 1;
  return known[0].counts.map(
    (_, column) => (total * faded(known, shareMemory, ({ counts }) => counts[column])) / whole,
  );
}

export function rangeOf(expected: number, error: number): Range {
  return countRange(expected, CLUMPING * expected + (error * expected) ** 2);
}

/** The least error with which the ranges of past forecasts would have held eight actual counts in ten. */
export function errorOf(rehearsals: readonly Rehearsal[], independent: number): number {
  const heldWith = (error: number): number =>
    rehearsals.filter(({ expected, actual }) => holds(rangeOf(expected, error), actual)).length;
  const shown = firstWhere(140, (percent) => heldWith(percent / 100) >= 0.8 * rehearsals.length) / 100;
  return (
    (shown * independent + USUAL_ERROR * USUAL_ERROR_REHEARSALS) / (independent + USUAL_ERROR_REHEARSALS)
  );
}

/** The counts of the `span` days after `days`, with ranges as wide as rehearsals on those days needed. */
export function forecastSpan(
  days: readonly Day[],
  span: number,
  shareMemory = SHARE_MEMORY,
  shiftDay = 0,
): Range[] {
  const rehearsals = indices(days.length - span + 1)
    .slice(-DAYS_REHEARSED)
    .flatMap((origin) => {
      const [past, coming] = [days.slice(0, origin), days.slice(origin, origin + span)];
      if (!past.some(Boolean) || !coming.every((day) => day !== undefined)) return [];
      return [
        expectedCounts(past, span, shareMemory, 0).map((expected, column) => ({
          expected,
          actual: sum(coming.map((counts) => counts[column])),
        })),
      ];
    });
  const independent = rehearsals.length / Math.sqrt(span);
  const totalError = errorOf(
    rehearsals.map(([site]) => site),
    independent,
  );
  const partError = errorOf(
    rehearsals.flatMap((columns) => columns.slice(1)),
    independent,
  );
  return expectedCounts(days, span, shareMemory, shiftDay).map((expected, column) =>
    rangeOf(expected, column === 0 ? totalError : partError),
  );
}

/** The first of the `days` before `from` that lies mostly after a shift. */
export const dayOfShift = (days: readonly Day[], from: number, shiftedAt = -Infinity): number =>
  Math.max(0, days.length - Math.round((from - shiftedAt) / DAY));

/** The counts of the days of 24 hours before `from`, oldest first. There are none where nothing was counted at all. */
export function daysBefore(
  coverage: Coverage,
  from: number,
  countsBetween: (from: number, to: number) => number[],
): Day[] {
  const dayCount = Math.max(0, Math.min(DAYS_READ, Math.floor((from - coverage.from) / DAY)));
  const days = indices(dayCount).map((day) => {
    const start = from - (dayCount - day) * DAY;
    return isCovered(coverage, start, start + DAY) ? countsBetween(start, start + DAY) : undefined;
  });
  return days.some((counts) => counts?.[0]) ? days : [];
}
