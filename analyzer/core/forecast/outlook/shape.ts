import { sum } from '../../../../support/arrays.js';
import { WEEK } from '../daily.js';

/** The half-life of a day's say, in days. */
const MEMORY = 21;
/** A day with this many has half the say of a very busy one: the rest of its shape is chance. */
const TELLING_COUNT = 200;

/** Shares of a day's count for each hour, and as how many counted visits they weigh. */
export interface AssumedShape {
  shares: readonly number[];
  count: number;
}

/**
 * How the day after `days` will spread over its hours: like the same weekday, as far as that has been seen, and
 * otherwise like any day. Days that are not known are undefined.
 */
export function shapeAfter(
  days: readonly (readonly number[] | undefined)[],
  assumed: AssumedShape,
): number[] {
  const known = days.flatMap((hours, day) =>
    hours ? [{ hours, total: sum(hours), age: days.length - day }] : [],
  );
  const blend = (some: typeof known, shares: readonly number[], weight: number): number[] => {
    const blended = shares.map((share) => share * weight);
    for (const { hours, total, age } of some) {
      const say = 2 ** (-age / MEMORY) / (total + TELLING_COUNT);
      for (let hour = 0; hour < hours.length; hour++) blended[hour] += say * hours[hour];
    }
    const whole = sum(blended);
    return blended.map((share) => share / whole);
  };
  const meanTotal = sum(known.map(({ total }) => total)) / known.length;
  const ofAnyDay = blend(known, assumed.shares, assumed.count / (meanTotal + TELLING_COUNT));
  const sameWeekday = known.filter(({ age }) => age % WEEK === 0);
  return blend(sameWeekday, ofAnyDay, 1);
}
