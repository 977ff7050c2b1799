import { parseSite, type Site, type SiteSettings } from '../../contract/site/index.js';
import { FieldError, UserError } from '../../support/errors.js';
import type { Database } from '../database.js';
import { isDuplicateKey } from '../errors.js';

const sites = (database: Database) =>
  database.collection<{ _id: string; settings: Site; addedAt: Date }>('sites');

/** Its first scheduled run is the first that falls after `addedAt`. */
export async function addSite(
  database: Database,
  settings: SiteSettings,
  addedAt = new Date(),
): Promise<Site> {
  const site = parseSite(settings);
  try {
    await sites(database).insertOne({ _id: site.name, settings: site, addedAt }, { ignoreUndefined: true });
  } catch (error) {
    if (!isDuplicateKey(error)) throw error;
    throw new FieldError({ name: `A site named "${site.name}" already exists; choose another name.` });
  }
  return site;
}

export async function listSites(database: Database): Promise<Site[]> {
  const records = await sites(database).find().sort({ _id: 1 }).toArray();
  return records.map(({ settings }) => parseSite(settings));
}

export type SiteSchedule = Pick<Site, 'name' | 'timeZone' | 'nightlyAt'> & { addedAt: Date };

export function listSchedules(database: Database): Promise<SiteSchedule[]> {
  const fields = {
    _id: 0,
    name: '$_id',
    timeZone: '$settings.timeZone',
    nightlyAt: '$settings.nightlyAt',
    addedAt: 1,
  };
  return sites(database).find().project<SiteSchedule>(fields).toArray();
}

export function listOrigins(
  database: Database,
): Promise<Pick<Site, 'name' | 'origins' | 'keepParameters'>[]> {
  const fields = {
    _id: 0,
    name: '$_id',
    origins: '$settings.origins',
    keepParameters: '$settings.keepParameters',
  };
  return sites(database).find().project<Site>(fields).toArray();
}

export async function findSite(database: Database, name: string): Promise<Site | undefined> {
  const record = await sites(database).findOne({ _id: name });
  return record ? parseSite(record.settings) : undefined;
}

export async function getSite(database: Database, name: string): Promise<Site> {
  const site = await findSite(database, name);
  if (site) return site;
  throw new UserError(`There is no site named "${name}"; run "trailcast site list" to see the sites.`);
}

export async function updateSite(
  database: Database,
  name: string,
  changes: Partial<SiteSettings>,
): Promise<Site> {
  const settings = parseSite({ ...(await getSite(database, name)), ...changes, name });
  // Only what changed is written, so that two edits at once do not undo each other.
  const changed = Object.entries(settings).filter(([key]) => key in changes);
  const $set = Object.fromEntries(changed.map(([key, value]) => [`settings.${key}`, value]));
  await sites(database).updateOne({ _id: name }, { $set }, { ignoreUndefined: true });
  return settings;
}

export async function removeSite(database: Database, name: string): Promise<void> {
  await sites(database).deleteOne({ _id: name });
}
