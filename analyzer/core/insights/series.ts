import type { Change } from '../../../contract/report/changes.js';
import { firstWhere } from '../../../support/arrays.js';
import type { Traffic } from '../traffic/index.js';
import type { Calendar } from './calendar.js';
import type { Sample } from './significance.js';
import { countPages } from './tally.js';

export interface Series {
  subject: Pick<Change, 'kind' | 'page' | 'source'>;
  /** One for each day of the calendar. */
  samples: Sample[];
}

/** Only what has the `fewest` sessions on one of these days is followed, which keeps the series few. */
interface Busy {
  days: number[];
  fewest: number;
}

function busyKeys(countsOn: (day: number) => Int32Array, { days, fewest }: Busy): number[] {
  const counts = days.map(countsOn);
  return [...counts[0].keys()].filter((key) => counts.some((count) => count[key] >= fewest));
}

function pageSeries(traffic: Traffic, { days, firstSessions }: Calendar, busy: Busy): Series[] {
  const countsOn = (day: number) => countPages(traffic, firstSessions[day], firstSessions[day + 1]);
  const ids = busyKeys((day) => countsOn(day).seen, busy);
  const seriesOfKind = (kind: Change['kind']): Series[] =>
    ids.map((id) => ({ subject: { kind, page: traffic.pages.names[id] }, samples: [] }));
  const [visited, left] = [seriesOfKind('page'), seriesOfKind('exits')];
  for (const day of days.keys()) {
    const { seen, exits } = countsOn(day);
    for (const [index, id] of ids.entries()) {
      visited[index].samples.push({ count: seen[id], size: firstSessions[day + 1] - firstSessions[day] });
      left[index].samples.push({ count: exits[id], size: seen[id] });
    }
  }
  return [...visited, ...left];
}

function sourceSeries({ source, labels }: Traffic, { days, firstSessions }: Calendar, busy: Busy): Series[] {
  const countsOn = (day: number): Int32Array => {
    const counts = new Int32Array(labels.size);
    for (let session = firstSessions[day]; session < firstSessions[day + 1]; session++)
      counts[source[session]]++;
    return counts;
  };
  const ids = busyKeys(countsOn, busy).sort((a, b) => (labels.names[a] < labels.names[b] ? -1 : 1));
  const series = ids.map((id): Series => ({
    subject: { kind: 'source', source: labels.names[id] },
    samples: [],
  }));
  for (const day of days.keys()) {
    const counts = countsOn(day);
    const size = firstSessions[day + 1] - firstSessions[day];
    for (const [index, id] of ids.entries()) series[index].samples.push({ count: counts[id], size });
  }
  return series;
}

function brokenSeries({ broken }: Traffic, { days, midnights }: Calendar, { fewest }: Busy): Series[] {
  const counts = days.map(() => new Map<string, number>());
  for (const { page, time } of broken) {
    const day = firstWhere(midnights.length, (index) => midnights[index] > time) - 1;
    if (day in counts) counts[day].set(page, (counts[day].get(page) ?? 0) + 1);
  }
  return [...counts[days.length - 1]]
    .flatMap(([page, count]) => (count >= fewest ? [page] : []))
    .sort()
    .map((page) => ({
      subject: { kind: 'broken', page },
      samples: counts.map((ofDay) => ({ count: ofDay.get(page) ?? 0, size: 1 })),
    }));
}

/** The day-by-day counts of the busier pages, sources and missing pages. */
export function seriesOf(traffic: Traffic, calendar: Calendar, busy: Busy): Series[] {
  return [pageSeries, sourceSeries, brokenSeries].flatMap((find) => find(traffic, calendar, busy));
}
