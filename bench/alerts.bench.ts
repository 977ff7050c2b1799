// npm run bench -- alerts [--seeds N] [FOLDER...]
// Replays traffic with a look every ten minutes: how often ranges hold, alerts on untouched traffic, and how soon
// planted incidents are caught. Without a folder the sites are simulated.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { MEASURES } from '../contract/outlook.js';
import { indices, spread, sum } from '../support/arrays.js';
import { DAY, MINUTE } from '../support/time.js';
import {
  KINDS,
  planted,
  readRecord,
  simulateRecord,
  SLOT,
  SLOTS,
  type TrafficRecord,
} from './alerts/record.js';
import { replayAlerts, scoreRanges } from './alerts/replay.js';
import { median, rounded } from './measure.js';

const SIZES = [20, 200, 2000, 20_000, 100_000];
const SIMULATED_DAYS = 98;
const INCIDENTS = {
  outage: { visits: 0, conversions: 0 },
  halving: { visits: 0.5, conversions: 0.5 },
  tripling: { visits: 3, conversions: 3 },
  brokenCheckout: { visits: 1, conversions: 0 },
};
/** Incidents begin at this hour of UTC, last to the end, and are followed for two days. */
const PLANTED_AT = 15;
const FOLLOWED = 2 * SLOTS.day;

function falseAlarms(records: TrafficRecord[]) {
  const replays = records.map((record) => replayAlerts(record));
  const [alerts, days] = [
    replays.flatMap((replay) => replay.alerts),
    sum(replays.map((replay) => replay.days)),
  ];
  return { alerts, days: Math.round(days), alertsAMonth: rounded((30 * alerts.length) / days) };
}

/** Each incident is planted on some days of each record, after its first week. */
function catches(records: TrafficRecord[], plantings: number) {
  return Object.fromEntries(
    Object.entries(INCIDENTS).map(([name, factors]) => {
      const side = factors.conversions > 1 ? 'above' : 'below';
      const trials = records.flatMap((record) =>
        spread(indices(record.visits.length / SLOTS.day).slice(8, -2), plantings).flatMap((day) => {
          const slot = day * SLOTS.day + PLANTED_AT * SLOTS.hour;
          const { alerts, days } = replayAlerts(planted(record, slot, factors), slot, slot + FOLLOWED);
          const began = record.firstDay * DAY + slot * SLOT;
          const found = alerts.filter((alert) => alert.side === side);
          return days > 0 ? [found.map(({ to }) => Math.round((Date.parse(to) - began) / MINUTE))] : [];
        }),
      );
      const minutes = trials.map(([first = Infinity]) => first);
      const shareWithin = (most: number) =>
        rounded(minutes.filter((taken) => taken <= most).length / trials.length);
      const toldTwice = trials.filter((found) => found.length > 1).length;
      return [
        name,
        {
          trials: trials.length,
          inAnHour: shareWithin(60),
          inTwoDays: shareWithin(2880),
          medianMinutes: median(minutes),
          toldTwice,
        },
      ];
    }),
  );
}

const rangesOf = (record: TrafficRecord) =>
  Object.fromEntries(MEASURES.map((measure) => [measure, scoreRanges(record, measure)]));

function replayFolder(folder: string) {
  const goals = join(folder, 'goals.json');
  const goal = existsSync(goals)
    ? Object.values<string>(JSON.parse(readFileSync(goals, 'utf8')))[0]
    : undefined;
  const record = readRecord(folder, goal);
  return {
    name: basename(folder),
    goal,
    ranges: rangesOf(record),
    ...falseAlarms([record]),
    caught: catches([record], 20),
  };
}

function replaySimulated(kind: keyof typeof KINDS, visitsADay: number, seeds: number[]) {
  const records = seeds.map((seed) => simulateRecord({ kind, visitsADay, days: SIMULATED_DAYS, seed }));
  const { days, alertsAMonth } = falseAlarms(records);
  console.error(`${kind}, ${visitsADay} visits a day: ${alertsAMonth} false alarms a month`);
  return { kind, visitsADay, days, alertsAMonth, ranges: rangesOf(records[0]), caught: catches(records, 3) };
}

export function run(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { seeds: { type: 'string', default: '8' } },
  });
  if (positionals.length > 0) return { simulated: false, sites: positionals.map(replayFolder) };
  const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
  const seeds = indices(Number(values.seeds));
  return {
    simulated: true,
    sites: kinds.flatMap((kind) => SIZES.map((size) => replaySimulated(kind, size, seeds))),
  };
}
