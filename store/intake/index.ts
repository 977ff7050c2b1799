import { type IntakeCounts, noIntake, toIntake } from '../../contract/intake.js';
import { LIMITS } from '../../contract/limits.js';
import type { Intake } from '../../contract/session.js';
import { Counter } from '../../support/counter.js';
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

/** Senders choose these names, so a day takes only so many, and its document stays small. */
async function withinLimit(
  database: Database,
  _id: string,
  parameters: Counter,
): Promise<[string, number][]> {
  if (parameters.size === 0) return [];
  const known =
    (await intake(database).findOne({ _id }, { projection: { parameters: 1 } }))?.parameters ?? {};
  let room = LIMITS.parametersPerDay - Object.keys(known).length;
  return parameters.largestFirst().filter(([name]) => Object.hasOwn(known, toField(name)) || room-- > 0);
}

/** Adds counts to those of the day on which `time` falls. */
export async function addIntake(
  database: Database,
  site: string,
  { dropped, parameters, warnings }: IntakeCounts,
  time = Date.now(),
): Promise<void> {
  if (dropped.size + parameters.size + warnings.size === 0) return;
  const day = Math.floor(time / DAY);
  const _id = `${site}/${day}`;
  const counted = await withinLimit(database, _id, parameters);
  await intake(database).updateOne(
    { _id },
    {
      $setOnInsert: { format: 1, site, from: new Date(day * DAY), to: new Date((day + 1) * DAY - 1) },
      $set: { storedAt: new Date() },
      $inc: { ...toFields(dropped, 'dropped.'), ...toFields(counted, 'parameters.') },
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
