import { LIMITS } from '../../../contract/limits.js';
import type { Site } from '../../../contract/site/index.js';
import type { Database } from '../../../store/database.js';
import { pseudonymSecret } from '../../../store/imports/index.js';
import { putIntake } from '../../../store/intake/index.js';
import { addSightings, sealKey } from '../../../store/page-names/index.js';
import { hasSessionsVia, sessionsNotVia } from '../../../store/sessions/imports.js';
import { updateSite } from '../../../store/sites/index.js';
import { spelled } from '../../../support/spelling.js';
import { DAY } from '../../../support/time.js';
import type { AdmitRules } from '../../admit.js';
import { type Reading, sessionize, type Sessionized } from '../index.js';
import { REUSED_IDS } from '../order.js';
import { StoredCoverage } from './coverage.js';
import { ImportWriter, viaOf } from './writer.js';

export interface ImportOptions {
  /** The site's own by default. */
  rules?: AdmitRules;
  onProgress?: (views: number) => void;
}

const WRITES_AT_ONCE = 3;

/** Stores what was read as a site's history. Afterwards the counted views, events and sessions are the new ones. */
export async function importReading(
  database: Database,
  site: Site,
  reading: Reading,
  { rules = site, onProgress }: ImportOptions = {},
): Promise<Sessionized> {
  const { lineCounts, visitors } = reading;
  const vias = [...new Set([...visitors.kinds].map(viaOf))];
  const near = { from: visitors.from - DAY, to: visitors.to + DAY };
  const [secret, key, mayMeetStored, coverage] = await Promise.all([
    pseudonymSecret(database),
    sealKey(database, site.name),
    hasSessionsVia(database, site.name, vias, near),
    StoredCoverage.of(sessionsNotVia(database, site.name, vias, near)),
  ]);

  const result = sessionize(reading, {
    rules: { ...rules, sealKey: key },
    isCovered: (page, time) => coverage.covers(page, time),
    hasTwin: (event) => coverage.coversEvent(event),
  });

  // Saved first, so that the tracker, the crawler and a second try all name pages as this import does.
  const { keepParameters } = result.rules;
  if (keepParameters.length > site.keepParameters.length) {
    await updateSite(database, site.name, { keepParameters: [...keepParameters] });
  }

  const writer = new ImportWriter(database, site.name, secret, mayMeetStored);
  const writes: Promise<unknown>[] = [];
  for (const batch of result.batches) {
    const write = Promise.all([
      writer.write(batch),
      addSightings(database, site.name, result.sightings.take()),
    ]);
    // A failure surfaces when the write is awaited.
    write.catch(() => {});
    if (writes.push(write) >= WRITES_AT_ONCE) await writes.shift();
    onProgress?.(lineCounts.views);
  }
  await Promise.all(writes);
  if (writer.hasMetReusedIds) lineCounts.notice(REUSED_IDS);
  if (writer.hasCutEvents)
    lineCounts.notice(
      `Some visits have more than ${spelled(LIMITS.eventsPerSession)} events, and keep only the first; leave the commonest kinds out of the file.`,
    );

  if (visitors.from <= visitors.to) {
    // A file that has grown starts where it did, so its counts replace the earlier ones.
    const start = Number.isFinite(visitors.firstViewAt) ? visitors.firstViewAt : visitors.from;
    const span = { key: `${vias.join('+')}/${start}`, from: visitors.from, to: visitors.to };
    await putIntake(database, site.name, span, result.intake());
  }
  lineCounts.views -= writer.alreadyStored + writer.overLimit;
  lineCounts.events = writer.events;
  lineCounts.sessions = writer.sessions;
  lineCounts.dropped.add('already-imported', writer.alreadyStored);
  lineCounts.dropped.add('session-too-long', writer.overLimit);
  return result;
}
