// What the list of sites says of each one's traffic: the dates and the count that its Traffic page opens on.
import { LRUCache } from 'lru-cache';
import type { Site } from '../../../contract/site/index.js';
import { findLedger } from '../../../store/days/ledger.js';
import { MINUTE, SECOND } from '../../../support/time.js';
import type { Context } from '../context.js';
import { calendarOf, periodName } from '../dates.js';
import {
  type Calendar,
  type ChosenPeriod,
  includes,
  knownPeriod,
  openingPeriod,
  PRESETS,
} from '../periods.js';

/** A count that takes longer goes on behind the page, and shows the next time. */
const LONGEST_WAIT = 2 * SECOND;

export interface RecentVisits {
  visits: number;
  /** The dates, as words that follow "visits". */
  when: string;
  /** Visits on each finished day since the records began, empty ones too. */
  days: number[];
}

function wordsFor({ preset, ...dates }: ChosenPeriod): string {
  if (!preset) return `of ${periodName(dates)}`;
  return preset === 'today' ? preset : `in the ${PRESETS[preset][0].toLowerCase()}`;
}

export function recentVisitsReader({
  database,
  analyst,
  logger,
}: Context): (site: Site) => Promise<RecentVisits | undefined> {
  // One site at a time, so that a click on another page is not queued behind them all.
  let turn: Promise<unknown> = Promise.resolve();
  const counts = new LRUCache<string, RecentVisits, { site: Site; calendar: Calendar }>({
    max: 1000,
    ttl: MINUTE,
    ignoreFetchAbort: true,
    allowStaleOnFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { site, calendar } }) {
      const period = openingPeriod(calendar);
      const filter = { from: period.from, to: period.to };
      const counting = turn
        .then(() => analyst.traffic(site, { filter, series: 'day' }))
        .catch((error: unknown) => {
          logger.warn({ site: site.name, err: error }, 'visits could not be counted');
        });
      turn = counting;
      const answer = await counting;
      if (!answer) return undefined;
      const known = knownPeriod(calendar);
      const finished = answer.series!.filter(({ name }) => includes(known, name) && name < calendar.today);
      return { visits: answer.visits, when: wordsFor(period), days: finished.map(({ visits }) => visits) };
    },
  });

  return async (site) => {
    const [calendar, ledger] = await Promise.all([
      calendarOf(database, site),
      findLedger(database, site.name),
    ]);
    if (!calendar.recorded) return undefined;
    // An import, an erasure and retention each date the ledger.
    const key = JSON.stringify([site.name, site.timeZone, calendar.today, ledger?.changedAt ?? 0]);
    return counts.fetch(key, { context: { site, calendar }, signal: AbortSignal.timeout(LONGEST_WAIT) });
  };
}
