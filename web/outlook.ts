// Reads a site's hourly counts for its forecasts, and keeps those of finished days.
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { DAYS_OF_INCIDENT, findAlert } from '../analyzer/core/forecast/outlook/alerts.js';
import {
  type CountedDay,
  countedDaysOf,
  dayNamed,
  hourNamed,
} from '../analyzer/core/forecast/outlook/counted-days.js';
import {
  type CalendarForecast,
  DAYS_NEEDED,
  FORECASTS_NEEDED,
  type Forecasts,
  forecastsOf,
} from '../analyzer/core/forecast/outlook/forecast.js';
import { DAYS_TESTED, Pacing } from '../analyzer/core/forecast/outlook/pace.js';
import { datesOf, intervalsOf } from '../analyzer/core/query/dates.js';
import {
  type Alert,
  DAYS_AHEAD,
  type Outlook,
  type OutlookPoint,
  type OutlookQuery,
  type Told,
} from '../contract/outlook.js';
import type { Site } from '../contract/site/index.js';
import { LONGEST_SERIES } from '../contract/traffic.js';
import type { Database } from '../store/database.js';
import { findLedger } from '../store/days/ledger.js';
import { endsWithImport, newestImportedStart } from '../store/imports/index.js';
import { earliestStart, newestStarts } from '../store/sessions/window.js';
import { dayAt, isoDay } from '../support/zones.js';
import type { Analyst } from './analyst/questions.js';

const SITES_KEPT = 200;

interface Sources {
  database: Database;
  analyst: Pick<Analyst, 'traffic'>;
}

interface History {
  /** Names all that the counts of finished days depend on. */
  key: string;
  days: Map<number, CountedDay>;
  forecasts: Forecasts;
}

const histories = new LRUCache<string, History>({ max: SITES_KEPT });

async function countDays({ analyst }: Sources, site: Site, first: number, last: number) {
  const filter = { from: isoDay(first), to: isoDay(last) };
  const { series, goals } = await analyst.traffic(site, { filter, series: 'hour' });
  return { days: countedDaysOf(series!), goal: goals.at(0) };
}

/** Forecasts that can answer for the days from `first` to `last`. Yesterday and today are always counted afresh. */
async function readForecasts(sources: Sources, site: Site, today: number, first: number, last: number) {
  const latest = await countDays(sources, site, today - 1, today);
  // An import, an erasure and retention each begin a new generation.
  const generation = (await findLedger(sources.database, site.name))?.generation;
  const key = JSON.stringify([generation, site.timeZone, latest.goal?.target, today]);
  let history = histories.get(site.name);
  if (history?.key !== key) {
    const days = new Map<number, CountedDay>();
    histories.set(site.name, (history = { key, days, forecasts: forecastsOf(days) }));
  }
  const { days } = history;
  const [kept, fresh] = [days, latest.days].map((some) => JSON.stringify(some.get(today - 1)));
  if (kept !== fresh) history.forecasts = forecastsOf(days);
  for (const [day, counted] of latest.days) days.set(day, counted);
  for (let day = first - DAYS_NEEDED; day <= last; day++) {
    if (days.has(day)) continue;
    let end = day;
    while (end < last && end - day + 1 < LONGEST_SERIES.hour && !days.has(end + 1)) end++;
    for (const [date, counted] of (await countDays(sources, site, day, end)).days) days.set(date, counted);
    // A zone may skip a whole date.
    day = end;
  }
  const { forecasts } = history;
  // One at a time, since this thread answers beacons too.
  for (let day = first - FORECASTS_NEEDED; day <= last; day++) {
    forecasts.conversions.covers(day);
    await setImmediate();
  }
  return { forecasts, goal: latest.goal?.name };
}

/** Imported visits come late, so only the tracker can say how today is going. */
async function isTracked(database: Database, site: Site, now: number): Promise<boolean> {
  const newest = (await newestStarts(database, site.name, now, 1)).at(0);
  return newest !== undefined && !(await endsWithImport(database, site.name, newest));
}

/** The time up to which the site's visits are all there. The simulator writes up to the moment at which it ran. */
async function completeUntil(database: Database, site: Site, now: number): Promise<number | undefined> {
  if (site.simulated) return newestImportedStart(database, site.name, now);
  return (await isTracked(database, site, now)) ? now : undefined;
}

/** What was forecast for some dates, and how today is going. */
export async function readOutlook(
  sources: Sources,
  site: Site,
  query: OutlookQuery,
  now = Date.now(),
): Promise<Outlook> {
  const { series: unit = 'day' } = query;
  const { timeZone } = site;
  const today = dayAt(now, timeZone);
  const asked = datesOf(query, timeZone, now);
  const hasToday = asked.first <= today && today <= asked.last;
  const firstVisit = await earliestStart(sources.database, site.name);
  const horizon = unit === 'day' ? today + DAYS_AHEAD : today;
  const last = hasToday ? horizon : Math.min(asked.last, horizon);
  const first = Math.max(asked.first, dayAt(firstVisit ?? now, timeZone), last - LONGEST_SERIES[unit] + 1);
  if (first > last) return { series: [] };
  const from = Math.min(first, hasToday ? today - DAYS_TESTED : today);
  const { forecasts, goal } = await readForecasts(sources, site, today, from, Math.min(last, today));

  const series: OutlookPoint[] = [];
  const dates = datesOf({ from: isoDay(first), to: isoDay(last) }, timeZone, now);
  for (const { name, start } of intervalsOf(dates, unit)) {
    const day = dayNamed(name);
    const rangeIn = (forecast: CalendarForecast) => {
      if (!forecast.covers(Math.min(day, today))) return undefined;
      if (unit === 'hour') return forecast.rangeOfHour(hourNamed(name));
      return day > today ? forecast.rangeAhead(today, day - today) : forecast.rangeOfDay(day);
    };
    const [visits, conversions] = [rangeIn(forecasts.visits), rangeIn(forecasts.conversions)];
    if (visits) series.push({ name, start, visits, ...(conversions && { conversions }) });
    await setImmediate();
  }
  const until =
    hasToday && forecasts.visits.covers(today) && (await completeUntil(sources.database, site, now));
  if (!until || dayAt(until, timeZone) !== today) return { goal, series };
  const paceOf = (forecast: CalendarForecast) => new Pacing(forecast, { today, now: until }).today();
  const conversions = forecasts.conversions.covers(today) ? paceOf(forecasts.conversions) : undefined;
  return { goal, series, today: { until, visits: paceOf(forecasts.visits), conversions } };
}

/** The alert that is due for a site, given what its owner has been told. */
export async function readAlert(
  sources: Sources,
  site: Site,
  told: readonly Told[],
  now: number,
): Promise<Alert | undefined> {
  if (!(await isTracked(sources.database, site, now))) return undefined;
  const today = dayAt(now, site.timeZone);
  const { forecasts, goal } = await readForecasts(sources, site, today, today - DAYS_OF_INCIDENT - 1, today);
  const alert = findAlert(forecasts, { today, now }, told);
  return alert?.measure === 'conversions' ? { ...alert, goal } : alert;
}
