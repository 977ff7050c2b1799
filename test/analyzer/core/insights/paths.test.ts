import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PairTally } from '../../../../analyzer/core/insights/tally.js';
import { generateSite, sampleSite, simulate, snapshotOf } from '../../../../demo/index.js';
import { findingsOf } from '../../../helpers/findings.js';

/** `a b* c!` is a visit that reads a, skims b and follows a link to a 404 at c. With `c?` no referrer is sent. */
const visits = (count, walk) =>
  Array.from({ length: count }, (_, index) => ({
    id: `${walk} ${index}`,
    views: walk.split(' ').map((step, at, steps) => ({
      page: `/${step.replace(/[*!?]$/, '')}`,
      from: step.endsWith('!') && at > 0 ? `/${steps[at - 1]}` : undefined,
      time: 1000 + at * 60_000,
      engagedMs: step.endsWith('*') ? 3000 : 40_000,
      notFound: /[!?]$/.test(step),
    })),
  }));
const insightsOf = (sessions, snapshot) => findingsOf(sessions, { snapshot }).insights;
const crawl = (links, fields) => ({
  takenAt: 0,
  gone: [],
  pages: Object.entries(links).map(([url, to]) => ({ url, title: '', text: '', links: to })),
  ...fields,
});
const sum = (rows, field = 'sessions') => rows.reduce((total, row) => total + row[field], 0);

test('no traffic gives empty insights', () => {
  expect(insightsOf([])).toMatchObject({ flow: { nodes: [], links: [] }, deadEnds: { total: 0 } });
});

test('a detour is a hurried way round, with its commonest route and whether a link exists', () => {
  const sessions = [
    ...visits(6, 'a x* y* b'),
    ...visits(3, 'a x* z* y* b'),
    ...visits(5, 'c x* y* d'),
    ...visits(20, 'e x y f'),
    ...visits(20, 'e x* f'),
    ...visits(20, 'e x* y* e'),
    ...visits(20, 'e f* y* f'),
    ...visits(4, 'g x* y* h'),
  ];
  expect(insightsOf(sessions, crawl({ '/a': ['/x'], '/c': ['/d'] })).detours.top).toEqual([
    { from: '/a', to: '/b', sessions: 9, via: ['/x', '/y'], viaSessions: 6, linked: false },
    { from: '/c', to: '/d', sessions: 5, via: ['/x', '/y'], viaSessions: 5, linked: true },
  ]);
});

test("where the crawl did not see a page's links, clicks may show one, and nothing shows its lack", () => {
  const detours = visits(9, 'a x* y* b');
  const linkedIn = (sessions, unseen) =>
    insightsOf(sessions, crawl({}, { pages: [{ url: '/a', title: '', text: '', ...unseen }] })).detours.top[0]
      .linked;
  expect(linkedIn(detours, { links: ['/x'], hasMoreLinks: true })).toBeUndefined();
  expect(linkedIn([...detours, ...visits(5, 'b a b')], { isShell: true })).toBeUndefined();
  expect(linkedIn([...detours, ...visits(5, 'a b')], { isShell: true })).toBe(true);
});

test('those who are quick by chance on an ordinary route make no detour', () => {
  const ordinary = [
    ...visits(20, 'a x* y* b'),
    ...visits(40, 'a x* y b'),
    ...visits(40, 'a x y* b'),
    ...visits(80, 'a x y b'),
    ...visits(240, 'p* q'),
  ];
  expect(insightsOf(ordinary).detours.top).toEqual([]);
  expect(insightsOf([...ordinary, ...visits(60, 'a x* y* b')]).detours.top).toMatchObject([{ sessions: 80 }]);
});

test('a list whose links are all turned back from alike shows no back and forth, but its odd one out does', () => {
  const browsing = ['p', 'q', 'r'].flatMap((photo) => [
    ...visits(20, `list ${photo}* list`),
    ...visits(60, `list ${photo}`),
  ]);
  expect(insightsOf(browsing).backAndForth.top).toEqual([]);
  expect(insightsOf([...browsing, ...visits(30, 'list odd* list')]).backAndForth.top).toEqual([
    { from: '/list', to: '/odd', sessions: 30, of: 30 },
  ]);
});

test('back and forth is a quick return or a to-and-fro, once a session, and not a page that was read', () => {
  const sessions = [
    ...visits(7, 'a b* a* b* a* b* a'),
    ...visits(3, 'a b'),
    ...visits(5, 'c d c d'),
    ...visits(20, 'list item list other'),
    ...visits(9, 'busy link* busy'),
    ...visits(200, 'busy link'),
  ];
  expect(insightsOf(sessions).backAndForth.top).toEqual([
    { from: '/a', to: '/b', sessions: 7, of: 10 },
    { from: '/c', to: '/d', sessions: 5, of: 5 },
  ]);
});

test.each([
  ['a quick site', [2, 5, 40, 90], 15],
  ['a clock that ticks every 30 seconds', [30, 60, 60, 120], 30],
  ['a slow site', [100, 200, 300, 400], 15],
  ['times that are all the same', [20, 20, 20, 20], 15],
])('the time that counts as skimming suits %s', (_name, times, skimSeconds) => {
  const views = times.map((seconds, time) => ({ page: `/${time}`, time, engagedMs: seconds * 1000 }));
  expect(insightsOf([{ id: '1', views }]).skimSeconds).toBe(skimSeconds);
});

test('tabs opened from one page are no return to it and no trail between them', () => {
  const views = [{ page: '/a' }, { page: '/b', from: '/a' }, { page: '/c', from: '/a' }];
  const sessions = Array.from({ length: 9 }, (_, id) => ({
    id: `${id}`,
    views: views.map((view, at) => ({ ...view, time: at * 1000 })),
  }));
  const { backAndForth, map } = insightsOf(sessions);
  expect(backAndForth.total).toBe(0);
  expect(map.trails.map(({ from, to }) => from + to)).toEqual(['/a/b', '/a/c']);
});

test('a dead end is left far more than other pages; a bounce, a return or a handful of visits is none', () => {
  const sessions = [
    ...Array.from({ length: 60 }, (_, index) => visits(2, `a b c d${index}`)).flat(),
    ...visits(40, 'a trap'),
    ...visits(200, 'landing'),
    ...visits(120, 'home b home'),
  ];
  expect(insightsOf(sessions).deadEnds.top).toEqual([
    { page: '/trap', sessions: 40, of: 40, usualRate: 1 / 4 },
  ]);
  // Nor is the commonest way in.
  expect(insightsOf([...sessions, ...visits(300, 'trap')]).deadEnds.top).toEqual([]);
});

test('visitors who click at random meet no dead end', () => {
  const sessions = simulate(generateSite({ pages: 200 }), { sessions: 20_000, clicks: 'random' });
  expect(insightsOf(sessions).deadEnds.top).toEqual([]);
});

test('broken links name the linking page, and include those that only the crawl followed', () => {
  const sessions = [
    ...visits(2, 'a gone!'),
    ...visits(3, 'b gone! b gone!'),
    ...visits(1, 'old!'),
    { id: 'probe', views: [{ page: '/x.php', from: '/x.php', time: 0, notFound: true }] },
  ];
  expect(
    insightsOf(sessions, crawl({ '/a': ['/gone'], '/c': ['/gone'] }, { gone: ['/gone'] })).brokenLinks.top,
  ).toEqual([
    { page: '/gone', from: '/b', sessions: 3 },
    { page: '/gone', from: '/a', sessions: 2 },
    { page: '/old', sessions: 1 },
    { page: '/gone', from: '/c', sessions: 0 },
  ]);
});

test('a guessed or forged referrer is no proof of a link, unless the crawl bears it out', () => {
  const forged = { id: 'forged', views: [{ page: '/spam', from: '/a', time: 0, notFound: true }] };
  const sessions = [...visits(3, 'a gone?'), ...visits(2, 'b gone?'), forged];
  expect(insightsOf(sessions).brokenLinks.top).toEqual([
    { page: '/gone', after: '/a', sessions: 5 },
    { page: '/spam', sessions: 1 },
  ]);
  expect(insightsOf(sessions, crawl({ '/b': ['/gone'] })).brokenLinks.top.slice(0, 2)).toEqual([
    { page: '/gone', after: '/a', sessions: 3 },
    { page: '/gone', from: '/b', sessions: 2 },
  ]);
});

test('a page that has answered since is not missing', () => {
  const answer = (time) => ({ id: 'answer', views: [{ page: '/x', time }] });
  expect(insightsOf([...visits(6, 'a x!'), answer(100_000)]).brokenLinks.total).toBe(0);
  expect(insightsOf([...visits(6, 'a x!'), answer(0)]).brokenLinks.total).toBe(1);
});

test('an entry or a source keeps or loses visitors only where it differs widely, beyond chance', () => {
  const sessions = [
    ...visits(300, 'home next'),
    ...visits(300, 'home'),
    ...visits(55, 'alike next'),
    ...visits(45, 'alike'),
    ...visits(90, 'good next'),
    ...visits(10, 'good'),
    ...visits(12, 'few next'),
    ...visits(80, 'thank-you'),
    ...visits(100, 'advert').map((visit) => ({ ...visit, source: 'ads.example' })),
  ];
  const { entries, sources } = insightsOf(sessions).arrivals;
  const judged = (rows) =>
    rows
      .filter(({ verdict }) => verdict)
      .map(({ name, sessions, wentOn, verdict }) => `${name} ${verdict} ${wentOn}/${sessions}`);
  expect(judged(entries).toSorted((a, b) => a.localeCompare(b))).toEqual([
    '/advert loses 0/100',
    '/good keeps 90/100',
  ]);
  expect(judged(sources)).toEqual(['direct keeps 457/892', 'ads.example loses 0/100']);
});

test('a broken link is dropped once a later crawl finds the page back or the link removed', () => {
  const sessions = [...visits(3, 'a x!'), ...visits(2, 'b y!'), ...visits(1, 'c z!')];
  const links = { '/a': ['/x'], '/x': [], '/b': [], '/c': ['/z'] };
  const brokenAt = (takenAt) =>
    insightsOf(sessions, crawl(links, { takenAt })).brokenLinks.top.map(({ page }) => page);
  expect(brokenAt(0)).toEqual(['/x', '/y', '/z']);
  expect(brokenAt(1e9)).toEqual(['/z']);
});

test('pages that nobody reaches are ranked by the visits that passed their link', () => {
  const snapshot = crawl({ '/orphan': ['/orphan'], '/b': ['/x', '/y'], '/a': ['/y'], '/x': [], '/y': [] });
  const sessions = [...visits(9, 'a'), ...visits(2, 'b')];
  expect(insightsOf(sessions, snapshot).unreached.top).toEqual([
    { page: '/y', from: '/a', sessions: 9 },
    { page: '/x', from: '/b', sessions: 2 },
    { page: '/orphan', sessions: 0 },
  ]);
  expect(insightsOf(sessions).unreached).toBeUndefined();
});

test('prefetches are used or wasted', () => {
  const views = [
    { page: '/a', time: 0, prefetches: 3 },
    { page: '/b', time: 1, prefetched: true },
  ];
  expect(insightsOf([{ id: '1', views }]).prefetch).toEqual({ made: 3, used: 1, wasted: 2 });
});

test('on the sample site, the missing links show as detours and the broken link is found', () => {
  const site = sampleSite();
  const { detours, brokenLinks } = insightsOf(simulate(site, { sessions: 8000 }), snapshotOf(site));
  for (const { from, to } of site.wants) {
    expect(detours.top.slice(0, 3)).toContainEqual(expect.objectContaining({ from, to, linked: false }));
  }
  const [{ from, page }] = brokenLinks.top;
  expect(site.pages.find(({ url }) => url === from).links).toContain(page);
});

test('flow and map agree with plain counting', () => {
  const walk = fc
    .array(fc.nat(24), { minLength: 1, maxLength: 7 })
    .map((pages) => pages.filter((page, at) => page !== pages[at - 1]).map((page) => `/${page}`));
  fc.assert(
    fc.property(fc.array(walk, { maxLength: 80, size: 'max' }), (walks) => {
      const { flow, map } = insightsOf(
        walks.map((pages, id) => ({ id: `${id}`, views: pages.map((page, time) => ({ page, time })) })),
      );
      const counted = (holds) => walks.filter(holds).length;
      expect(sum(flow.nodes.filter(({ step }) => step === 0))).toBe(walks.length);
      for (const [index, { step, page, sessions, left }] of flow.nodes.entries()) {
        if (page) expect(sessions).toBe(counted((pages) => pages[step] === page));
        if (step > 0) expect(sum(flow.links.filter(({ to }) => to === index))).toBe(sessions);
        if (step < 3) expect(sum(flow.links.filter(({ from }) => from === index)) + left).toBe(sessions);
      }
      for (const { page, sessions, entries, exits } of map.pages) {
        expect([sessions, entries, exits]).toEqual([
          counted((pages) => pages.includes(page)),
          counted((pages) => pages[0] === page),
          counted((pages) => pages.at(-1) === page),
        ]);
      }
      for (const { from, to, sessions } of map.trails) {
        expect(sessions).toBe(
          counted((pages) => pages.some((page, at) => page === from && pages[at + 1] === to)),
        );
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the tally of pairs agrees with sets of sessions', () => {
  const sessions = fc.array(fc.array(fc.tuple(fc.nat(5), fc.nat(5))), { maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(sessions, fc.nat(30), (pairsBySession, fewest) => {
      const tally = new PairTally(6);
      const plain = {};
      for (const [session, pairs] of pairsBySession.entries()) {
        for (const [from, to] of pairs) {
          tally.add(from, to, session);
          (plain[`${from}>${to}`] ??= new Set()).add(session);
        }
      }
      expect(
        tally
          .atLeast(fewest)
          .map(({ from, to, sessions }) => `${from}>${to} ${sessions}`)
          .sort(),
      ).toEqual(
        Object.entries(plain)
          .filter(([, set]) => set.size >= fewest)
          .map(([pair, set]) => `${pair} ${set.size}`)
          .sort(),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('lists are whole on a big site, and do not depend on the order of the sessions', () => {
  const site = generateSite({ pages: 3000 });
  const sessions = [...simulate(site, { sessions: 10_000 })];
  const insights = insightsOf(sessions, snapshotOf(site));
  expect(insights.unreached.top.length).toBe(insights.unreached.total);
  expect(insights.unreached.total).toBeGreaterThan(50);
  expect(sum(insights.arrivals.entries)).toBe(sessions.length);
  expect(insightsOf(sessions.toReversed(), snapshotOf(site))).toEqual(insights);
});
