import { expect, test } from 'vitest';
import { checkShares } from '../../../../analyzer/core/evaluate/journeys.js';
import { describeJourneys, pickJourneys } from '../../../../analyzer/core/forecast/journeys.js';
import { holds } from '../../../../analyzer/core/forecast/ranges.js';
import { journeyShares } from '../../../../analyzer/core/forecast/shares.js';
import { describeSessions } from '../../../../analyzer/core/groups/describe.js';
import { runTask } from '../../../../analyzer/core/run/tasks.js';
import { placesOf } from '../../../../analyzer/core/traffic/fold.js';
import { periodOf, RECENT_WALKS } from '../../../../analyzer/core/traffic/period.js';
import { indices, sum } from '../../../../support/arrays.js';
import { seededRandom } from '../../../../support/random.js';
import { contextOf } from '../../../helpers/context.js';
import { sessionsOver } from '../../../helpers/sessions.js';

/** A visit is its pages with spaces between. */
const siteOf = (visits) => ({
  ...contextOf(sessionsOver(visits.map((visit) => visit.split(' ')))),
  runner: { run: async (name, input) => runTask(name, structuredClone(input)) },
});

async function forecastOf(context, count = 20) {
  const sessions = context.traffic.views.count;
  const period = periodOf(context, sessions);
  const groups = { ofSession: new Uint8Array(sessions), ids: ['g1'] };
  return describeJourneys(context, period, await pickJourneys(context, period, count), groups);
}

const rowsOf = (journeys) => journeys.map(({ pages, visits }) => [pages.join(' '), visits]);

/** Each visit so many times, evenly mixed. */
const mixed = (rows) =>
  rows
    .flatMap(([visit, times]) => indices(times).map((time) => ({ visit, at: (time + 0.5) / times })))
    .sort((a, b) => a.at - b.at)
    .map(({ visit }) => visit);

const SIX_ROUTES = [
  ['/ /shop /item /cart /pay /thanks', 300],
  ['/ /shop /item', 250],
  ['/ /blog /post /shop', 200],
  ['/post /blog /about', 120],
  ['/ /about /contact', 80],
  ['/ /blog /news /post', 50],
];

test('a site with six routes lists those six, with their true shares', async () => {
  const { journeys, sectionJourneys } = await forecastOf(siteOf(mixed([...SIX_ROUTES, ['/', 500]])));
  expect(rowsOf(journeys)).toEqual([['/ /shop /item', 550], SIX_ROUTES[0], ...SIX_ROUTES.slice(2)]);
  for (const { share, visits } of journeys) expect(share.expected).toBeCloseTo(visits / 1000, 6);
  expect(journeys[1].adds).toBe(0);
  expect(sum(journeys.map(({ adds }) => adds))).toBeCloseTo(1, 6);
  expect(sectionJourneys).toBeUndefined();
});

test('a route needs five visits, however often one visit repeats it', async () => {
  const visits = mixed([
    ['/a /b', 5],
    ['/c /d /c /d /c /d', 4],
  ]);
  expect(rowsOf((await forecastOf(siteOf(visits))).journeys)).toEqual([['/a /b', 5]]);
  expect((await forecastOf(siteOf(['/a /b']))).journeys).toEqual([]);
});

test('two routes that nearly the same visits took are one row', async () => {
  const visits = mixed([
    ['/cart /pay /thanks', 90],
    ['/cart /pay', 10],
  ]);
  expect(rowsOf((await forecastOf(siteOf(visits))).journeys)).toEqual([['/cart /pay /thanks', 90]]);
});

test('a route within long and unlike visits is found', async () => {
  const visits = indices(30).map((visit) => `/a${visit} /b${visit} /c${visit} /cart /pay /d${visit}`);
  expect(rowsOf((await forecastOf(siteOf(visits))).journeys)).toEqual([['/cart /pay', 30]]);
});

test('visits are counted over the whole window', async () => {
  const { journeys } = await forecastOf(siteOf(mixed([['/a /b', RECENT_WALKS + 100]])));
  expect(journeys).toMatchObject([{ visits: RECENT_WALKS + 100, share: { expected: 1, high: 1 } }]);
});

test('the leading twenty are in order of share, and the same however many are asked for', async () => {
  const random = seededRandom(3);
  const page = () => `/p${Math.floor(12 * random() ** 2)}`;
  const site = siteOf(
    indices(1500).map(() =>
      indices(2 + Math.floor(3 * random()))
        .map(page)
        .join(' '),
    ),
  );
  const [few, many] = [(await forecastOf(site)).journeys, (await forecastOf(site, 50)).journeys];
  expect(many).toHaveLength(50);
  expect(many.slice(0, 20)).toEqual(few);
  for (const part of [few, many.slice(20)])
    expect(part).toEqual(part.toSorted((a, b) => b.share.expected - a.share.expected));
});

function shop() {
  const site = siteOf(
    indices(300).map((visit) =>
      [
        `/ /products/${visit} /products/${visit}b /cart`,
        `/products/${visit} /products/${visit}b`,
        '/ /about',
      ].at(visit % 3),
    ),
  );
  const { pages } = site.traffic;
  site.traffic.sections = {
    names: ['/products/*'],
    ofPage: Int32Array.from(pages.names, (page) => (page.startsWith('/products/') ? 0 : -1)),
    isFolded: Uint8Array.of(1),
  };
  return { ...site, places: placesOf(site.traffic) };
}

test('rare products are in no journey, and their section is in journeys of its own', async () => {
  const { journeys, sectionJourneys } = await forecastOf(shop());
  expect(rowsOf(journeys)).toEqual([['/ /about', 100]]);
  expect(rowsOf(sectionJourneys)).toEqual([['/ /products/* /cart', 100]]);
  expect(sectionJourneys[0].share.expected).toBeCloseTo(1 / 3, 2);
});

test('ranges are checked against the visits that took the route', async () => {
  const site = shop();
  const forecast = await forecastOf(site);
  expect(checkShares(site, forecast, indices(300))).toEqual([true, true]);
  // All of these resemble "/ /about", and a third take it. The section is not folded here.
  const later = siteOf(
    mixed([
      ['/ /about', 100],
      ['/ /team /about', 200],
    ]),
  );
  expect(checkShares(later, forecast, indices(300))).toEqual([true]);
  expect(checkShares(siteOf(mixed([['/ /x', 300]])), forecast, indices(300))).toEqual([false]);
  expect(checkShares(site, { ...forecast, sharesAreOfLikeVisits: true }, indices(300))).toEqual([]);
});

test('about eight ranges in ten hold, on simulated steady traffic', () => {
  const random = seededRandom(5);
  const takersAmong = (visits, chance) => indices(visits).filter(() => random() < chance);
  const chances = indices(20).map((route) => 0.2 / (route + 1));
  const held = indices(20).flatMap(() =>
    journeyShares(
      chances.map((chance) => takersAmong(2000, chance)),
      2000,
      0,
    ).map((range, route) => holds(range, takersAmong(1000, chances[route]).length / 1000)),
  );
  expect(held.filter(Boolean).length / held.length).toBeCloseTo(0.8, 1);
});

test('a share leans to recent visits where they differ, and is lowered for luck where visits vary', () => {
  const [risen] = journeyShares([indices(100).map((visit) => 900 + visit)], 1000, 0);
  expect(risen.expected).toBeGreaterThan(0.15);
  const [lucky] = journeyShares([[100, 300, 500, 700, 900]], 1000, 1);
  expect(lucky.expected).toBeCloseTo(0.0032, 4);
});

test("a group's typical journey is one that five of its own visits took", () => {
  const site = siteOf(mixed([['/a /b /c', 9]]));
  expect(describeSessions(site, indices(5)).journey).toEqual(['/a', '/b', '/c']);
  expect(describeSessions(site, indices(4)).journey).toEqual([]);
});
