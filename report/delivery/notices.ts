import type { Notice } from '../../contract/delivery.js';
import type { RunRecord } from '../../contract/run.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { latestRun, listRuns, readReport } from '../../store/runs/index.js';
import { latestViewTime } from '../../store/sessions/index.js';
import { DAY, HOUR } from '../../support/time.js';
import { dayAt } from '../../support/zones.js';
import { summarize } from '../index.js';

/** An older run is no news, as when delivery is first switched on. */
const NEWS_FOR = 2 * DAY;
/** Longer than a day, so that a site fed by a daily import is not taken for silent. */
export const SHORTEST_SILENCE = 36 * HOUR;
/** A small site is silent only once it would usually have had this many visits. */
const VISITS_MISSED = 20;

type Content = Pick<Notice, 'type' | 'subject' | 'sections' | 'runId' | 'alert'>;

/** Something to tell. It is only written out if somebody has yet to hear it. */
export interface News {
  occasion: string;
  /** The dashboard's page on it. */
  path: string;
  write(): Promise<Content | undefined>;
}

/** The first day of the day or week in which a time falls, as days since 1970. Weeks start on Monday. */
function firstDayOf(time: Date, timeZone: string, every: 'day' | 'week'): number {
  const day = dayAt(time.getTime(), timeZone);
  const MONDAY = 4;
  return every === 'day' ? day : day - ((day - MONDAY) % 7);
}

export const spell = (time: Date | number, { timeZone }: Site): string =>
  `${new Date(time).toLocaleString('en-GB', { timeZone, dateStyle: 'long', timeStyle: 'short' })} (${timeZone})`;

function reportNews(database: Database, site: Site, run: RunRecord): News {
  const { every } = site.delivery;
  return {
    occasion: `report/${firstDayOf(run.finishedAt!, site.timeZone, every)}`,
    path: `/runs/${run.id}`,
    async write() {
      const report = await readReport(database, run.id);
      const day = run.finishedAt!.toLocaleDateString('en-GB', { timeZone: site.timeZone, dateStyle: 'long' });
      const subject = `${site.name}: ${site.simulated ? 'simulated ' : ''}report of ${day}`;
      return report && { type: 'report', runId: run.id, subject, sections: summarize(report) };
    },
  };
}

function failureNews(site: Site, run: RunRecord, good?: RunRecord): News {
  const sentences = [
    `The run of ${spell(run.startedAt, site)} failed: ${run.error}`,
    good ? `The report of ${spell(good.startedAt, site)} stays in place.` : 'The site has no report yet.',
    `The next run is at ${site.nightlyAt}. To try sooner, choose "Run now" in the dashboard.`,
  ];
  return {
    occasion: `failure/${firstDayOf(run.finishedAt!, site.timeZone, 'day')}`,
    path: '/runs',
    write: async () => ({
      type: 'run-failed',
      runId: run.id,
      subject: `${site.name}: the analysis failed`,
      sections: [{ heading: 'What happened', sentences }],
    }),
  };
}

function silenceNews(database: Database, site: Site, lastView: number, now: Date, good?: RunRecord): News {
  const sentences = [
    `The last page view was on ${spell(lastView, site)}.`,
    'Check that the site is up, that its pages still carry the script tag, and that its address has not changed.',
  ];
  return {
    occasion: `silence/${lastView}`,
    path: '/data',
    async write() {
      const data = good && (await readReport(database, good.id))?.data;
      const usualGap =
        data?.from && data.to ? (Date.parse(data.to) - Date.parse(data.from)) / data.sessions : 0;
      if (now.getTime() - lastView < VISITS_MISSED * usualGap) return undefined;
      const sections = [{ heading: 'No visits are arriving', sentences }];
      return { type: 'site-silent', subject: `${site.name} has gone silent`, sections };
    },
  };
}

/** Read from what is stored, so a run is told of whichever process made it, and even after a crash. */
export async function findNews(database: Database, site: Site, now: Date): Promise<News[]> {
  const [good, runs, lastView] = await Promise.all([
    latestRun(database, site.name),
    listRuns(database, site.name, 2),
    latestViewTime(database, site.name, now.getTime() + DAY),
  ]);
  const ended = runs.find((run) => run.finishedAt);
  const isFresh = (run: RunRecord) => now.getTime() - run.finishedAt!.getTime() < NEWS_FOR;
  const news: News[] = [];
  if (good && isFresh(good)) news.push(reportNews(database, site, good));
  if (ended?.outcome === 'failed' && isFresh(ended)) news.push(failureNews(site, ended, good));
  if (lastView !== undefined && !site.simulated && now.getTime() - lastView >= SHORTEST_SILENCE)
    news.push(silenceNews(database, site, lastView, now, good));
  return news;
}
