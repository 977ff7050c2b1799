// Answers questions about any dates, from a site's packed days and whatever has changed since.
import type { Exploration, ExploreQuery } from '../../contract/explore.js';
import type { VisitFilter } from '../../contract/filter.js';
import type { Site } from '../../contract/site/index.js';
import type { FunnelAnswer, TrafficAnswer, TrafficQuery } from '../../contract/traffic.js';
import type { Database } from '../../store/database.js';
import { earliestStart } from '../../store/sessions/window.js';
import { UserError } from '../../support/errors.js';
import { isoDay } from '../../support/zones.js';
import { isAboutMissing } from '../core/query/behaviours.js';
import { type Dates, datesOf } from '../core/query/dates.js';
import { pathsOfDays } from '../core/query/day-paths.js';
import { type DayPart, visitAt } from '../core/query/day.js';
import { explore } from '../core/query/explore.js';
import { sessionsPassing } from '../core/query/filter.js';
import { countFunnel } from '../core/query/funnel.js';
import { visitsBetween } from '../core/query/select.js';
import { type SiteCatalog, TrafficCount } from '../core/query/traffic-count.js';
import { DayMemory } from './memory.js';
import { guidingRun } from './outline.js';

/** Paths need all their days in memory at once. */
const MOST_VIEWS_FOLLOWED = 15_000_000;

interface Reading {
  dates: Dates;
  catalog: SiteCatalog;
  /** The visits of the dates, newest day first, so that today is sure of its room in memory. */
  parts: AsyncIterable<DayPart>;
}

/** The days that were read are those of the dates, and no others. */
const undated = ({ from: _from, to: _to, ...filter }: VisitFilter): VisitFilter => filter;

/** Oldest first. */
async function gather({ parts }: Reading): Promise<DayPart[]> {
  const all: DayPart[] = [];
  let views = 0;
  for await (const part of parts) {
    all.unshift(part);
    views += part.day.views.offsets[part.end] - part.day.views.offsets[part.first];
    if (views > MOST_VIEWS_FOLLOWED)
      throw new UserError(
        `Paths can be followed through up to ${MOST_VIEWS_FOLLOWED.toLocaleString('en')} views; give closer dates.`,
      );
  }
  return all;
}

export class QueryEngine {
  readonly memory: DayMemory;

  constructor(
    private readonly database: Database,
    mostBytes?: number,
  ) {
    this.memory = new DayMemory(database, mostBytes);
  }

  private async read<Answer>(
    site: Site,
    { filter, until = Infinity }: Pick<TrafficQuery, 'filter' | 'until'>,
    answer: (reading: Reading) => Promise<Answer>,
  ) {
    if (filter.group || filter.cluster || isAboutMissing(filter.did))
      throw new UserError(
        'Groups, clusters and missing pages are found by a run; explore them within that run.',
      );
    const { database, memory } = this;
    const firstVisit = filter.from ? undefined : await earliestStart(database, site.name);
    const dates = datesOf(filter, site.timeZone, Date.now(), firstVisit);
    const end = Math.min(dates.to, Math.max(dates.from, until));
    return memory.using(site.name, async ({ days, outline }) => {
      const [runId] = await Promise.all([guidingRun(database, site.name), days.catchUp(dates.to)]);
      const { rename, ...outlined } = await outline.of(site, runId, days);
      days.renameWith(rename);
      const { pages, labels, events } = days.held;
      const needed = days.datesBetween(dates.from, dates.to).reverse();
      async function* parts(): AsyncGenerator<DayPart> {
        for await (const day of days.read(needed, (bytes) => memory.makeRoom(days, needed, bytes)))
          yield { day, first: visitAt(day, dates.from), end: visitAt(day, end) };
      }
      return answer({ dates, catalog: { ...outlined, pages, labels, events }, parts: parts() });
    });
  }

  traffic(site: Site, query: TrafficQuery): Promise<TrafficAnswer> {
    const { did, at, funnel } = query.filter;
    return this.read(site, query, async (reading) => {
      const count = new TrafficCount(reading.catalog, reading.dates, query);
      if (!did) {
        for await (const { day, first, end } of reading.parts) count.add(day, visitsBetween(first, end));
        return count.finish();
      }
      const parts = await gather(reading);
      const sessions = sessionsPassing(pathsOfDays(parts, reading.catalog), { did, at, funnel });
      let [next, before] = [0, 0];
      for (const { day, first, end } of parts) {
        const begin = next;
        while (sessions[next] < before + end - first) sessions[next++] += first - before;
        count.add(day, sessions.subarray(begin, next));
        before += end - first;
      }
      return count.finish();
    });
  }

  explore(site: Site, query: ExploreQuery): Promise<Exploration> {
    return this.read(site, query, async (reading) =>
      explore(pathsOfDays(await gather(reading), reading.catalog), {
        ...query,
        filter: undated(query.filter),
      }),
    );
  }

  funnel(site: Site, filter: VisitFilter): Promise<FunnelAnswer> {
    return this.read(site, { filter }, async (reading) => ({
      from: isoDay(reading.dates.first),
      to: isoDay(reading.dates.last),
      ...countFunnel(pathsOfDays(await gather(reading), reading.catalog), undated(filter)),
    }));
  }
}
