import { trafficOf } from '#dist/analyzer/core/traffic/build.js';
import { mapSite } from '#dist/analyzer/core/traffic/site-graph.js';
import { analyze, loadWhatIf } from '#dist/analyzer/index.js';
import { DEFAULT_END, generateSite, sampleSite, simulate, snapshotOf } from '#dist/demo/index.js';
import { describe, expect, test } from 'vitest';
import { sum } from '../../../support/arrays.js';
import { DAY } from '../../../support/time.js';

const site = sampleSite();
const real = [...simulate(site, { sessions: 800 })];
const visit = (id, time, pages, more = {}) => ({
  id,
  views: pages.map((page, step) => ({ page, time: time + 1000 * step })),
  ...more,
});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const countsOf = ({ views, start, end, pages, broken, titles }) => ({
  views: views.items,
  start,
  end,
  pages: pages.names,
  broken,
  titles,
});

describe('a stray', () => {
  const clean = countsOf(trafficOf(real));
  const last = real.at(-1);

  test.each([
    ['dated 2099', [visit('x', Date.UTC(2099, 0), ['/'])], 'stray-date'],
    ['two years after the rest', [visit('x', DEFAULT_END + 730 * DAY, ['/x'])], 'stray-date'],
    ['four days after the rest', [visit('x', DEFAULT_END + 4 * DAY, ['/x'])], 'stray-date'],
    ['dated 1970', [visit('x', 0, ['/'])], 'stray-date'],
    [
      'among others at both ends',
      [0, 1e11, 4e12, 5e12, 5e12 + 1].map((time) => visit(`x${time}`, time, ['/'])),
      'stray-date',
    ],
    [
      'with 20,000 views',
      [
        visit(
          'x',
          DEFAULT_END - DAY,
          times(20_000, (view) => `/p${view % 7}`),
        ),
      ],
      'overlong-visit',
    ],
    [
      'with 300 views',
      [
        visit(
          'x',
          DEFAULT_END - DAY,
          times(300, (view) => `/p${view % 7}`),
        ),
      ],
      'overlong-visit',
    ],
  ])('%s is counted, and changes nothing else', (_, strays, reason) => {
    const traffic = trafficOf([...strays, ...real]);
    expect(countsOf(traffic)).toEqual(clean);
    expect(traffic.setAside).toEqual({
      [reason]: { sessions: strays.length, views: sum(strays.map(({ views }) => views.length)) },
    });
  });

  test('view within a real session leaves that session in', () => {
    const bent = { ...last, views: [...last.views, { page: '/x', time: Date.UTC(2099, 0) }] };
    expect(countsOf(trafficOf([...real.slice(0, -1), bent]))).toEqual(clean);
  });

  test('future is told by the clock too, where strays are many', () => {
    const ahead = times(100, (index) => visit(`x${index}`, Date.UTC(2099, 0) + index, ['/']));
    expect(countsOf(trafficOf([...real, ...ahead], { now: DEFAULT_END }))).toEqual(clean);
    expect(trafficOf(ahead, { now: DEFAULT_END }).setAside).toEqual({});
  });

  test('is not what a quiet site, a break or a fresh start looks like', () => {
    const quiet = simulate(site, { sessions: 40, days: 120 });
    const afterBreak = times(100, (index) => visit(`x${index}`, DEFAULT_END + 90 * DAY + index, ['/']));
    for (const sessions of [quiet, [...real, ...afterBreak], [], real.slice(0, 1)])
      expect(trafficOf(sessions).setAside).toEqual({});
  });

  test('leaves the forecast and what-if as they were, and the report says so', async () => {
    const strays = [
      visit('a', 0, ['/']),
      visit('b', Date.UTC(2099, 0), ['/']),
      visit(
        'c',
        DEFAULT_END - DAY,
        times(20_000, (view) => `/p${view % 7}`),
      ),
    ];
    const [before, after] = await Promise.all(
      [real, [...real, ...strays]].map((sessions) =>
        analyze({ sessions, snapshot: snapshotOf(site) }, { workers: 0, journeys: 3 }),
      ),
    );
    expect(after.report.forecast).toEqual(before.report.forecast);
    const link = { change: 'remove', from: '/', to: '/weddings' };
    expect(loadWhatIf(after.model)(link)).toEqual(loadWhatIf(before.model)(link));
    expect(after.report.data).toMatchObject({
      sessions: 800,
      dropped: { 'stray-date': 2, 'overlong-visit': 20_000 },
      notes: [
        '2 visits were set aside for being dated far from all the others.',
        "1 visit was set aside for being far longer than this site's others.",
      ],
    });
  });
});

test('it takes several witnesses to remove a well-known page', () => {
  const missing = (count) =>
    times(count, (index) => ({
      id: `x${index}`,
      views: [{ page: '/weddings', time: DEFAULT_END + index, notFound: true }],
    }));
  const isGone = (count) => {
    const traffic = trafficOf([...real, ...missing(count)]);
    return mapSite(traffic).graph.gone[traffic.pages.find('/weddings')] === 1;
  };
  expect([1, 2, 3].map(isGone)).toEqual([false, false, true]);
});

test('a page has the title that most visits saw', () => {
  const titled = (id, title, pages) => ({
    id,
    views: pages.map((page, step) => ({ page, title, time: id * 1000 + step })),
  });
  const traffic = trafficOf([
    titled(1, 'Tea', ['/a']),
    titled(2, 'Tea', ['/a']),
    titled(3, 'Spam', ['/a', '/b', '/a', '/b', '/a']),
  ]);
  expect(traffic.titles.get(traffic.pages.find('/a'))).toBe('Tea');
});

test("past a run's limit the rarest pages count as one, which is never forecast", () => {
  const rare = times(50, (index) => visit(`x${index}`, DEFAULT_END, ['/', `/made-up/${index}`]));
  const known = trafficOf(real);
  for (const mostPages of [
    { count: known.pages.size, characters: Infinity },
    { count: Infinity, characters: known.pages.names.join('').length },
  ]) {
    const traffic = trafficOf([...real, ...rare], { mostPages });
    expect(traffic.pages.size + traffic.foldedPages).toBe(known.pages.size + 51);
    expect(traffic.foldedPages).toBeGreaterThanOrEqual(49);
    expect(traffic.views.items).toHaveLength(known.views.items.length + 100);
    expect(mapSite(traffic).graph.gone[traffic.pages.find('/:other')]).toBe(1);
  }
});

describe.each([
  ['in one day', () => DEFAULT_END],
  ['day by day', (session) => session.views[0].time],
])('where visits arrive %s', (_, arrivalOf) => {
  const from = (networkOf, sessions = real) =>
    sessions.map((session, index) => ({
      ...session,
      sender: { network: networkOf(index), time: arrivalOf(session) },
    }));
  const spread = from((index) => `n${index % 40}`);
  const flood = (count, pagesOf, more, network = 'flood') =>
    times(count, (index) =>
      visit(`${network}${index}`, DEFAULT_END - ((index * 4e6) % (7 * DAY)), pagesOf(index), {
        sender: { network, time: DEFAULT_END },
        ...more,
      }),
    );

  test.each([
    ['a page that nobody opens', flood(2500, () => ['/', '/mine'])],
    ['the same, modestly', flood(25, () => ['/', '/mine'])],
    ['to and fro', flood(50, () => times(100, (view) => (view % 2 ? '/mine' : '/')))],
    ['a real step', flood(2500, () => ['/', '/weddings'])],
    ['made-up pages', flood(2500, (index) => [`/a${index}`, `/b${index}`])],
    ['a source', flood(30, () => ['/'], { source: 'spam.example' })],
    [
      'missing pages',
      flood(500, () => []).map((session) => ({
        ...session,
        views: [{ page: '/buy-now', from: '/', notFound: true, time: DEFAULT_END }],
      })),
    ],
    ['with a friend', ['one', 'two'].flatMap((network) => flood(1000, () => ['/', '/mine'], {}, network))],
  ])("one network's flood is set aside whole: %s", (_, sent) => {
    const traffic = trafficOf([...spread, ...sent]);
    expect(traffic.setAside['one-network'].sessions).toBe(sent.length);
    expect(countsOf(traffic)).toEqual(countsOf(trafficOf(spread)));
  });

  const large = [...simulate(generateSite({ pages: 2000, seed: 3 }), { sessions: 5000 })];
  const office = (index) => (index % 10 ? 'office' : `n${index % 400}`);

  test.each([
    ['many networks', spread],
    ['an unnamed proxy', from(() => 'proxy')],
    ['a proxy that was named later', from((index) => (index < 300 ? 'proxy' : `n${index}`))],
    ['an intranet', from((index) => `n${index % 7 < 4 ? 0 : index % 5}`)],
    ['an office with nine visits in ten', from(office)],
    ['the same on a large site', from(office, large)],
    [
      'networks of all sizes',
      from((index) => `n${Math.floor(Math.log2(1 + ((index * 7919) % 4096)))}`, large),
    ],
  ])('nothing is set aside for %s', (_, sessions) => {
    expect(trafficOf(sessions).setAside['one-network']).toBeUndefined();
  });

  test('an office is not taken for the flood beside it', () => {
    expect(
      trafficOf([...from(office), ...flood(2500, () => ['/', '/mine'])]).setAside['one-network'].sessions,
    ).toBe(2500);
  });

  test('a missing page needs a second network, or the crawl', () => {
    const met = (network) => ({
      id: network,
      views: [{ page: '/lost', notFound: true, time: DEFAULT_END }],
      sender: { network, time: DEFAULT_END },
    });
    const lost = (sessions, gone) =>
      trafficOf([...spread, ...sessions], {
        snapshot: { takenAt: 0, pages: [], gone: gone ?? [] },
      }).broken.filter(({ page }) => page === '/lost').length;
    expect([lost([met('a'), met('a')]), lost([met('a'), met('b')]), lost([met('a')], ['/lost'])]).toEqual([
      0, 2, 1,
    ]);
  });
});

test('a department that opens its own pages every day is believed', () => {
  const sent = (session, network) => ({ ...session, sender: { network, time: session.views[0].time } });
  const staff = times(28 * 30, (index) =>
    sent(visit(`x${index}`, DEFAULT_END - (index * DAY) / 30 - 5000, ['/staff', '/staff/rota']), 'office'),
  );
  const traffic = trafficOf([...real.map((session, index) => sent(session, `n${index % 40}`)), ...staff]);
  expect(traffic.setAside['one-network']).toBeUndefined();
});
