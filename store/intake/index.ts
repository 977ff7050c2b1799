import { type IntakeCounts, noIntake, toIntake } from '../../contract/intake.js';
import type { Intake } from '../../contract/session.js';
import { DAY, type TimeRange } from '../../support/time.js';
import type { Database } from '../database.js';

/** One site's counts for one UTC day, or for one imported file. */
interface IntakeDocument {
  _id: string;
  format: 1;
  site: string;
  from: Date;
  to: Date;
  storedAt: Date;
  dropped?: Record<string, number>;
  parameters?: Record<string, number>;
  warnings?: string[];
}

const intake = (database: Database) => database.collection<IntakeDocument>('intake');

/** MongoDB reads a dot in a field's name as nesting. */
const toField = (name: string) => encodeURIComponent(name).replaceAll('.', '%2E');
const toFields = (counts: Iterable<[string, number]>, prefix = '') =>
  Object.fromEntries([...counts].map(([name, count]) => [prefix + toField(name), count]));

/** Adds counts to those of the day on which `time` falls. */
export async function addIntake(
  database: Database,
  site: string,
  { dropped, parameters, warnings }: IntakeCounts,
  time = Date.now(),
): Promise<void> {
  if (dropped.size + parameters.size + warnings.size === 0) return;
  const day = Math.floor(time / DAY);
  await intake(database).updateOne(
    { _id: `${site}/${day}` },
    {
      $setOnInsert: { format: 1, site, from: new Date(day * DAY), to: new Date((day + 1) * DAY - 1) },
      $set: { storedAt: new Date() },
      $inc: { ...toFields(dropped, 'dropped.'), ...toFields(parameters, 'parameters.') },
      $addToSet: { warnings: { $each: [...warnings] } },
    },
    { upsert: true },
  );
}

/** Records an import's counts, replacing any under the same key, so that a repeat adds nothing. */
export async function putIntake(
  database: Database,
  site: string,
  { key, from, to }: { key: string; from: number; to: number },
  { dropped, droppedParameters, warnings }: Intake,
): Promise<void> {
  await intake(database).replaceOne(
    { _id: `${site}/import/${key}` },
    {
      format: 1,
      site,
      from: new Date(from),
      to: new Date(to),
      storedAt: new Date(),
      dropped: toFields(Object.entries(dropped)),
      parameters: toFields(droppedParameters.map(({ name, views }) => [name, views])),
      warnings,
    },
    { upsert: true },
  );
}

/** Sums the days and imports that overlap the range. */
export async function readIntake(database: Database, site: string, range: TimeRange = {}): Promise<Intake> {
  const sum = noIntake();
  const records = intake(database).find({
    site,
    ...(range.from !== undefined && { to: { $gte: new Date(range.from) } }),
    ...(range.to !== undefined && { from: { $lt: new Date(range.to) } }),
  });
  for await (const record of records) {
    for (const kind of ['dropped', 'parameters'] as const) {
      for (const [field, count] of Object.entries(record[kind] ?? {}))
        sum[kind].add(decodeURIComponent(field), count);
    }
    for (const sentence of record.warnings ?? []) sum.warnings.add(sentence);
  }
  return toIntake(sum);
}

/** Erases a site's counts, or only those stored before a time. */
export async function eraseIntake(database: Database, site: string, storedBefore?: number): Promise<void> {
  await intake(database).deleteMany({
    site,
    ...(storedBefore !== undefined && { storedAt: { $lt: new Date(storedBefore) } }),
  });
}
