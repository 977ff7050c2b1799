import { type IntakeCounts, noIntake, type Strays, toIntake } from '../../contract/intake.js';
import { LIMITS } from '../../contract/limits.js';
import { isOwnOrigin } from '../../contract/page/index.js';
import type { Intake } from '../../contract/session.js';
import type { Site } from '../../contract/site/index.js';
import { Counter } from '../../support/counter.js';
import { DAY, type TimeRange } from '../../support/time.js';
import type { Database } from '../database.js';

const STRAYS_A_DAY = 20;
const STRAYS_NAMED = 5;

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
  otherOrigins?: Record<string, number>;
  otherNames?: Record<string, number>;
  warnings?: string[];
}

const intake = (database: Database) => database.collection<IntakeDocument>('intake');

/** MongoDB reads a dot in a field's name as nesting. */
const toField = (name: string) => encodeURIComponent(name).replaceAll('.', '%2E');
const toFields = (counts: Iterable<[string, number]>, prefix = '') =>
  Object.fromEntries([...counts].map(([name, count]) => [prefix + toField(name), count]));
const fromFields = (fields: Record<string, number> = {}) =>
  Object.entries(fields).map(([field, count]): [string, number] => [decodeURIComponent(field), count]);

/** Senders choose these names, so a day takes only so many, and its document stays small. */
async function withinLimit(
  database: Database,
  _id: string,
  kind: 'parameters' | keyof Strays,
  counts: Counter,
): Promise<[string, number][]> {
  if (counts.size === 0) return [];
  const known = (await intake(database).findOne({ _id }, { projection: { [kind]: 1 } }))?.[kind] ?? {};
  let room = (kind === 'parameters' ? LIMITS.parametersPerDay : STRAYS_A_DAY) - Object.keys(known).length;
  return counts.largestFirst().filter(([name]) => Object.hasOwn(known, toField(name)) || room-- > 0);
}

const dayId = (site: string, time: number) => `${site}/${Math.floor(time / DAY)}`;

async function addToDay(
  database: Database,
  site: string,
  time: number,
  counts: Record<string, number>,
  warnings: string[] = [],
): Promise<void> {
  const from = Math.floor(time / DAY) * DAY;
  await intake(database).updateOne(
    { _id: dayId(site, time) },
    {
      $setOnInsert: { format: 1, site, from: new Date(from), to: new Date(from + DAY - 1) },
      $set: { storedAt: new Date() },
      $inc: counts,
      $addToSet: { warnings: { $each: warnings } },
    },
    { upsert: true },
  );
}

/** Adds counts to those of the day on which `time` falls. */
export async function addIntake(
  database: Database,
  site: string,
  { dropped, parameters, warnings }: IntakeCounts,
  time = Date.now(),
): Promise<void> {
  if (dropped.size + parameters.size + warnings.size === 0) return;
  const counted = await withinLimit(database, dayId(site, time), 'parameters', parameters);
  const counts = { ...toFields(dropped, 'dropped.'), ...toFields(counted, 'parameters.') };
  await addToDay(database, site, time, counts, [...warnings]);
}

export async function addStrays(
  database: Database,
  site: string,
  kind: keyof Strays,
  name: string,
  events: number,
): Promise<void> {
  const now = Date.now();
  const counted = await withinLimit(database, dayId(site, now), kind, new Counter([[name, events]]));
  if (counted.length > 0) await addToDay(database, site, now, toFields(counted, `${kind}.`));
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

const overlapping = (database: Database, site: string, range: TimeRange) =>
  intake(database).find({
    site,
    ...(range.from !== undefined && { to: { $gte: new Date(range.from) } }),
    ...(range.to !== undefined && { from: { $lt: new Date(range.to) } }),
  });

/** Sums the days and imports that overlap the range. */
export async function readIntake(database: Database, site: string, range: TimeRange = {}): Promise<Intake> {
  const sum = noIntake();
  for await (const record of overlapping(database, site, range)) {
    for (const kind of ['dropped', 'parameters'] as const) sum[kind].addAll(fromFields(record[kind]));
    for (const sentence of record.warnings ?? []) sum.warnings.add(sentence);
  }
  return toIntake(sum);
}

/** An address that the site has since been given is no longer named. */
export async function readStrays(database: Database, site: Site, range: TimeRange = {}): Promise<Strays> {
  const records = await overlapping(database, site.name, range).toArray();
  function commonest(kind: keyof Strays) {
    const sum = new Counter();
    for (const record of records) sum.addAll(fromFields(record[kind]));
    return sum
      .largestFirst()
      .filter(([name]) => kind === 'otherNames' || !isOwnOrigin(name, site))
      .slice(0, STRAYS_NAMED)
      .map(([name, events]) => ({ name, events }));
  }
  return { otherOrigins: commonest('otherOrigins'), otherNames: commonest('otherNames') };
}

/** Erases a site's counts, or only those stored before a time. */
export async function eraseIntake(database: Database, site: string, storedBefore?: number): Promise<void> {
  await intake(database).deleteMany({
    site,
    ...(storedBefore !== undefined && { storedAt: { $lt: new Date(storedBefore) } }),
  });
}
