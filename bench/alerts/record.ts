// A site's traffic in slots of ten minutes, from a real data set or simulated. Its days are those of UTC.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { indices, sum } from '../../support/arrays.js';
import { type Random, seededRandom } from '../../support/random.js';
import { DAY, HOUR, MINUTE } from '../../support/time.js';
import { normal } from '../normal.js';

export const SLOT = 10 * MINUTE;
export const SLOTS = { hour: HOUR / SLOT, day: DAY / SLOT };

export interface TrafficRecord {
  /** As days since 1970. */
  firstDay: number;
  visits: number[];
  /** By the slot in which their visits began. */
  conversions: number[];
  /** Of the visits begun by the end of each slot, how many convert only later. */
  pending: number[];
}

const emptyRecord = (firstDay: number, days: number): TrafficRecord => {
  const zeros = () => indices(days * SLOTS.day).fill(0);
  return { firstDay, visits: zeros(), conversions: zeros(), pending: zeros() };
};

/** A folder's `views.csv.gz`. The goal is a prefix of addresses, or `event:NAME`. */
export function readRecord(folder: string, goal?: string): TrafficRecord {
  const lines = gunzipSync(readFileSync(join(folder, 'views.csv.gz')))
    .toString()
    .trim()
    .split('\n');
  const visits = new Map<string, { start: number; reached?: number }>();
  for (const line of lines.slice(1)) {
    const [session, date, url, event] = line.split(',');
    const time = Date.parse(date);
    if (!visits.has(session)) visits.set(session, { start: time });
    if (goal && (goal === `event:${event}` || url.startsWith(goal.replace('*', ''))))
      visits.get(session)!.reached ??= time;
  }
  const all = [...visits.values()].sort((a, b) => a.start - b.start);
  const [firstDay, lastDay] = [all[0], all.at(-1)!].map(({ start }) => Math.floor(start / DAY));
  const record = emptyRecord(firstDay, lastDay - firstDay + 1);
  const slotOf = (time: number) => Math.floor((time - firstDay * DAY) / SLOT);
  for (const { start, reached } of all) {
    record.visits[slotOf(start)]++;
    if (reached === undefined) continue;
    record.conversions[slotOf(start)]++;
    for (let slot = slotOf(start); slot < slotOf(reached); slot++) record.pending[slot]++;
  }
  return record;
}

/** Student's t with five degrees of freedom, scaled to a variance of 1: real days have heavy tails. */
const heavy = (random: Random): number =>
  normal(random) * Math.sqrt(3 / sum(indices(5).map(() => normal(random) ** 2)));

function poisson(mean: number, random: Random): number {
  if (mean > 50) return Math.max(0, Math.round(mean + Math.sqrt(mean) * normal(random)));
  let count = 0;
  for (let product = random(); product > Math.exp(-mean); product *= random()) count++;
  return count;
}

/** Swings are standard deviations of a logarithm. A week begins on Sunday. `night` is its rate beside the peak's. */
export const KINDS = {
  steady: { daily: 0.08, hourly: 0.08, night: 0.15, week: [0.9, 1.1, 1.05, 1.05, 1, 0.95, 0.85] },
  lively: { daily: 0.2, hourly: 0.2, night: 0.1, week: [0.7, 1.2, 1.15, 1.1, 1.05, 0.95, 0.6] },
  office: { daily: 0.12, hourly: 0.12, night: 0.01, week: [0.1, 1.4, 1.45, 1.4, 1.35, 1.2, 0.1] },
};

export interface SimulatedSite {
  kind: keyof typeof KINDS;
  visitsADay: number;
  days: number;
  seed: number;
}

const CONVERSION_RATE = 0.03;
/** The part of a slot's conversions that is still to come at its end, at the end of the next, and so on. */
const PENDING = [0.6, 0.2, 0.06, 0.02];

/** Swings last from day to day and from hour to hour, the level drifts, and weekends begin two hours later. */
export function simulateRecord({ kind, visitsADay, days, seed }: SimulatedSite): TrafficRecord {
  const { daily, hourly, night, week } = KINDS[kind];
  const random = seededRandom(seed, visitsADay, Object.keys(KINDS).indexOf(kind));
  const wandering = (size: number, persistence: number) => {
    let state = heavy(random);
    return () =>
      Math.exp(size * (state = persistence * state + Math.sqrt(1 - persistence ** 2) * heavy(random)));
  };
  const [drift, ofDay, ofHour] = [wandering(0.15, 0.98), wandering(daily, 0.4), wandering(hourly, 0.6)];
  const [buyingOfDay, buyingOfHour] = [wandering(daily / 2, 0.4), wandering(hourly / 2, 0.6)];
  const record = emptyRecord(20_000 + seed, days);
  for (const day of indices(days)) {
    const weekday = new Date((record.firstDay + day) * DAY).getUTCDay();
    const peak = weekday % 6 === 0 ? 16 : 14;
    const shape = indices(SLOTS.day).map(
      (slot) => night + Math.exp(-(((slot / SLOTS.hour - peak) / 5.5) ** 4)),
    );
    const level = (visitsADay * week[weekday] * drift() * ofDay()) / sum(shape);
    const buying = CONVERSION_RATE * buyingOfDay();
    let [busy, rate] = [1, 0];
    for (const [ofTheDay, share] of shape.entries()) {
      if (ofTheDay % SLOTS.hour === 0) [busy, rate] = [ofHour(), buying * buyingOfHour()];
      const slot = day * SLOTS.day + ofTheDay;
      // One visit in ten brings another.
      const arrivals = poisson((level * share * busy) / 1.1, random);
      record.visits[slot] = arrivals + poisson(arrivals / 10, random);
      record.conversions[slot] = Math.min(record.visits[slot], poisson(record.visits[slot] * rate, random));
      const draw = random();
      for (const [later, part] of PENDING.entries())
        record.pending[slot + later] += Math.floor(record.conversions[slot] * part + draw);
    }
  }
  return record;
}

/** The record with its counts multiplied from a slot on. Fractions are drawn by lot. */
export function planted(
  record: TrafficRecord,
  from: number,
  factors: Record<'visits' | 'conversions', number>,
) {
  const random = seededRandom(from);
  const scaled = (counts: number[], factor: number) =>
    counts.map((count, slot) => (slot < from ? count : Math.floor(count * factor + random())));
  return {
    ...record,
    visits: scaled(record.visits, factors.visits),
    conversions: scaled(record.conversions, factors.conversions),
    pending: scaled(record.pending, factors.conversions),
  };
}
