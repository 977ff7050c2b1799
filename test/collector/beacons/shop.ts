import { readIntake } from '../../../store/intake/index.js';
import { addSite } from '../../../store/sites/index.js';
import { postBeacon, startCollector, storedSessions } from '../../helpers/collector.js';

export const SHOP = { name: 'shop', origins: ['https://example.com'] };

export const viewOf = (path, more = {}) => ({
  session: 'one',
  view: `v${path.replace(/\W/g, '').slice(0, 50)}`,
  time: Date.now(),
  url: SHOP.origins[0] + path,
  ...more,
});

export const beaconOf = (events, more = {}) => ({
  site: SHOP.name,
  sentAt: Date.now(),
  events: [events].flat(),
  ...more,
});

/** A collector that knows one site. */
export async function openShop({ settings = {}, ...options } = {}) {
  const collector = await startCollector(options);
  const { database, url } = collector;
  if (!options.database) await addSite(database, { ...SHOP, ...settings });
  return {
    ...collector,
    post: (body, headers) => postBeacon(url, body, headers),
    /** Gives the status. */
    send: async (events, headers) => (await postBeacon(url, beaconOf(events), headers)).status,
    sessions: () => storedSessions(database, SHOP.name),
    pages: async () =>
      (await storedSessions(database, SHOP.name)).map(({ views }) => views.map(({ page }) => page)),
    documents: () => database.collection('sessions').find().sort({ _id: 1 }).toArray(),
    /** Stops the collector, which stores its counts. */
    intake: () => collector.drain().then(() => readIntake(database, SHOP.name)),
  };
}
