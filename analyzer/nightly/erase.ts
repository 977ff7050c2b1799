import { eventOf, eventTarget } from '../../contract/goal.js';
import type { Report } from '../../contract/report/index.js';
import type { Session } from '../../contract/session.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { listRuns, markRunsSince, pruneRuns, readReport } from '../../store/runs/index.js';
import { replaceReport } from '../../store/runs/parts.js';
import { findSessionsById } from '../../store/sessions/imports.js';
import { eraseSessions } from '../../store/sessions/index.js';
import { isInOtherSessions } from '../../store/sessions/search.js';
import { latestSnapshot } from '../../store/snapshots/index.js';
import { messageOf, UserError } from '../../support/errors.js';
import { mentions, withoutTexts } from '../core/run/scrub.js';
import { type NightlyOptions, runNightly } from './index.js';

async function* reportsOf(database: Database, site: Site): AsyncGenerator<[runId: string, report: Report]> {
  for (const { id } of await listRuns(database, site.name, 0)) {
    const report = await readReport(database, id);
    if (report) yield [id, report];
  }
}

/** Takes out of the stored reports whatever they name that only these sessions had, and that is not public. */
async function scrubReports(database: Database, site: Site, sessions: Session[]): Promise<void> {
  const crawled = new Set(
    (await latestSnapshot(database, site.name))?.pages.flatMap(({ url, title }) => [url, title]),
  );
  const carried = sessions.flatMap(({ views, events = [], source, campaign }) => [
    source,
    campaign,
    ...events.flatMap(({ name, page, detail }) => [name, eventTarget(name), page, detail]),
    ...views.flatMap(({ page, from, title }) => [page, from, title]),
  ]);
  const texts = [...new Set(carried)].filter(
    (text): text is string => text !== undefined && !crawled.has(text),
  );
  const ids = sessions.map(({ id }) => id);
  const isShared = new Map<string, boolean>();
  for await (const [runId, report] of reportsOf(database, site)) {
    const named = texts.filter((text) => mentions(report, text));
    for (const text of named)
      if (!isShared.has(text))
        isShared.set(text, await isInOtherSessions(database, site.name, ids, eventOf(text) ?? text));
    const own = named.filter((text) => !isShared.get(text));
    if (own.length > 0) await replaceReport(database, runId, withoutTexts(report, own));
  }
}

/**
 * Erases sessions, and with them the models and paths that hold their views. A new run takes the place of
 * those. Gives the number of sessions that there were.
 */
export async function eraseVisits(
  database: Database,
  site: Site,
  ids: string[],
  options: NightlyOptions = {},
): Promise<number> {
  const sessions = await findSessionsById(database, site.name, ids);
  if (sessions.length === 0) return 0;
  const since = Math.min(...sessions.map(({ views }) => views[0].time));
  // Each step comes before the sessions go, so that one cut short can be repeated, and again for a run that ended meanwhile.
  await scrubReports(database, site, sessions);
  await markRunsSince(database, site.name, since);
  await eraseSessions(database, site.name, ids);
  if (!(await markRunsSince(database, site.name, since))) return sessions.length;
  try {
    await runNightly(database, site, { ...options, crawl: false });
  } catch (cause) {
    throw new UserError(
      `The erasure is done, but the site has no model until its next run: ${messageOf(cause)}`,
      { cause },
    );
  } finally {
    await pruneRuns(database, site.name);
    await scrubReports(database, site, sessions);
  }
  return sessions.length;
}
