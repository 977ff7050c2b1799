import { sourceName } from '../contract/channel.js';
import { simulate } from '../demo/index.js';
import { writeSessions } from '../store/sessions/index.js';
import { addSite, findSite } from '../store/sites/index.js';
import { sum } from '../support/arrays.js';
import { pickWeighted, seededRandom } from '../support/random.js';
import { SITE, site } from './collector/load.js';

export const DAYS = 365;
const CLIENTS = {
  browser: { Chrome: 60, Safari: 22, Firefox: 9, Edge: 9 },
  system: { Windows: 35, Android: 28, iOS: 20, 'Mac OS': 13, Linux: 4 },
  country: { US: 35, DE: 20, GB: 15, FR: 12, ES: 8, IN: 6, JP: 4 },
};

function* visitsOf(sessions: number) {
  const random = seededRandom(7);
  const draw = (weights) => Object.keys(weights)[pickWeighted(Object.values(weights), random)];
  for (const session of simulate(site, { sessions, days: DAYS, end: Date.now() })) {
    for (const [field, weights] of Object.entries(CLIENTS)) session[field] = draw(weights);
    session.source &&= sourceName(session.source);
    if (random() < 0.02) session.events = [{ name: 'purchase', time: session.views.at(-1)!.time, value: 49 }];
    yield session;
  }
}

/** A simulated year of a site of 10,000 pages, with at least about so many views. A seeded database is left as it is. */
export async function seed(database, views: number) {
  const known = await findSite(database, SITE.name);
  if (known) return known;
  const viewsAVisit = sum([...visitsOf(20_000)].map((session) => session.views.length)) / 20_000;
  console.error(`Storing ${views} views`);
  await writeSessions(database, SITE.name, visitsOf(Math.ceil((1.01 * views) / viewsAVisit)));
  return addSite(database, { ...SITE, timeZone: 'Europe/Madrid', goals: ['purchase=event:purchase'] });
}
