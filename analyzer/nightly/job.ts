import type { Report } from '../../contract/report/index.js';
import type { JobResult } from '../../contract/run.js';
import type { Session } from '../../contract/session.js';
import type { Site } from '../../contract/site/index.js';
import type { Snapshot } from '../../contract/snapshot.js';
import type { Database } from '../../store/database.js';
import { isOutage } from '../../store/errors.js';
import { endsWithImport } from '../../store/imports/index.js';
import { readIntake } from '../../store/intake/index.js';
import { latestRun, readModel } from '../../store/runs/index.js';
import { readJsonPart } from '../../store/runs/parts.js';
import { countSessions, latestViewTime, pruneSessions } from '../../store/sessions/index.js';
import { newestStarts, startOfNewest } from '../../store/sessions/window.js';
import { latestSnapshot } from '../../store/snapshots/index.js';
import { messageOf } from '../../support/errors.js';
import { DAY } from '../../support/time.js';
import { analyze, type AnalyzeOptions } from '../analyze.js';
import { datedWithTheRest } from '../core/traffic/strays.js';
import { crawlAndStore } from '../crawl/stored.js';
import { readWindow } from '../days/window.js';

/** A run takes memory for each session that it counts, so this bounds it however busy the site is. */
const MOST_SESSIONS = 25_000_000;
const STARTS_JUDGED = 5000;

export interface JobOptions extends AnalyzeOptions {
  /** Runs as of this time, in milliseconds since 1970, blind to all later traffic and runs. */
  now?: number;
  /** False uses the last snapshot instead, as a simulated site does by default. */
  crawl?: boolean;
  /** Past this many, the window is shortened. */
  mostSessions?: number;
}

async function currentSnapshot(
  database: Database,
  site: Site,
  { crawl = !site.simulated, now, onProgress }: JobOptions,
): Promise<{ snapshot?: Snapshot; crawlError?: string }> {
  if (!crawl) return { snapshot: await latestSnapshot(database, site.name) };
  try {
    const report = (done: number, total: number) => onProgress?.({ stage: 'Crawling', done, total });
    return { snapshot: await crawlAndStore(database, site, { now, onProgress: report }) };
  } catch (error) {
    if (isOutage(error)) throw error;
    const snapshot = await latestSnapshot(database, site.name);
    const instead = snapshot
      ? 'The last crawl was used instead.'
      : "This report goes without the pages' text and links.";
    return { snapshot, crawlError: `${messageOf(error)} ${instead}` };
  }
}

async function previousRun(database: Database, site: Site, now?: number) {
  const run = await latestRun(database, site.name, now === undefined ? undefined : new Date(now));
  if (!run) return undefined;
  // As it was stored: `analyze` upgrades it, or goes on without it.
  const [report, model] = await Promise.all([
    readJsonPart(database, run.id, 'report') as Promise<Report | undefined>,
    readModel(database, run.id),
  ]);
  return report && model && { report, model };
}

async function* asSeenAt(now: number, batches: AsyncIterable<Iterable<Session>>): AsyncGenerator<Session[]> {
  for await (const batch of batches)
    yield Array.from(batch, (session) => ({
      ...session,
      views: session.views.filter(({ time }) => time < now),
    }));
}

/** The time of the last view, leaving out any stray sessions long after the rest. */
async function endOfTraffic(database: Database, { name }: Site, now: number): Promise<number> {
  const starts = await newestStarts(database, name, now, STARTS_JUDGED);
  const firstStray = starts.at(datedWithTheRest(starts).end);
  return Math.min(now, (await latestViewTime(database, name, firstStray)) ?? now);
}

/** Everything that a night does for a site, short of publishing. */
export async function analyzeSite(
  database: Database,
  site: Site,
  options: JobOptions = {},
): Promise<JobResult> {
  const { now, crawl: _, mostSessions = MOST_SESSIONS, ...overrides } = options;
  await pruneSessions(database, site);
  const { snapshot, crawlError } = await currentSnapshot(database, site, options);

  // The window ends with the traffic and not with today, so that imported history gives a report.
  // Visits still going on are in it: whoever has just browsed the site expects to find them.
  const end = await endOfTraffic(database, site, now ?? Date.now());
  const window = { from: end - site.windowDays * DAY, to: now };
  const shortened = await startOfNewest(database, site.name, window, mostSessions);
  window.from = shortened ?? window.from;
  const sessions = readWindow(database, site.name, window);

  const analysis = await analyze(
    {
      sessions: now === undefined ? sessions : asSeenAt(now, sessions),
      snapshot,
      site,
      intake: await readIntake(database, site.name, window),
      previous: await previousRun(database, site, now),
      now: now ?? Date.now(),
      imported: end !== now && (await endsWithImport(database, site.name, end)),
    },
    {
      ...overrides,
      method: overrides.method ?? site.method,
      goals: overrides.goals ?? site.goals,
      sections: overrides.sections ?? site.sections,
      parameters: { ...site.parameters, ...overrides.parameters },
    },
  );
  const { notes, sessionsNeeded } = analysis.report.data;
  if (crawlError) notes.push(crawlError);
  if (shortened !== undefined) {
    notes.push(
      `Only the latest ${mostSessions.toLocaleString('en')} visits of the last ${site.windowDays} days were read.`,
    );
  } else if (sessionsNeeded > 0 && (await countSessions(database, site.name, { to: window.from })) > 0) {
    notes.push(
      `Older visits lie outside the site's window of ${site.windowDays} days; a longer one would take them in.`,
    );
  }
  return { ...analysis, crawlError };
}
