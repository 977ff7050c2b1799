import { expect, test } from 'vitest';
import { trafficOf } from '../../../analyzer/core/traffic/build.js';
import { DAY } from '../../../support/time.js';
import { findingsOf } from '../../helpers/findings.js';

const dayOf = (day) => Date.UTC(2026, 0, 5) + day * DAY;
const SAFARI = { browser: 'Mobile Safari', system: 'iOS' };

/** A tracked visit from the home page to `/old`, and from there to `/next`. */
const visit = (day, client, old = {}) => ({
  id: `visit-${day}`,
  ...client,
  views: [
    { page: '/', title: 'Home' },
    { page: '/old', from: '/', ...old },
    { page: '/next', from: '/old' },
  ].map((view, step) => ({ ...view, time: dayOf(day) + 1000 * step })),
});
const safari = (day, title?) => visit(day, SAFARI, { title });
const chrome = (day, title?) => visit(day, { browser: 'Chrome' }, { title });
const chromeMiss = (day, title?) => visit(day, { browser: 'Chrome' }, { title, notFound: true });
const crawl = (loss?, pages = []) => ({
  takenAt: dayOf(10),
  pages,
  gone: loss ? [loss.page ?? '/old'] : [],
  losses: loss && [{ page: '/old', since: dayOf(10), ...loss }],
});
const LIVE = [{ url: '/old', title: 'Sale', text: '' }];

test.each([
  ['the crawl never found it', [safari(1), safari(2)], crawl({}), [1, 2]],
  ['other browsers found it missing', [safari(1), chromeMiss(2), safari(3)], undefined, [1, 2, 3]],
  ['Chrome on iOS cannot tell either', [visit(1, { browser: 'Chrome', system: 'iOS' })], crawl({}), [1]],
  [
    'it was deleted between two answers',
    [safari(1), chrome(2), safari(3), chromeMiss(4), safari(5)],
    undefined,
    [4, 5],
  ],
  [
    'it was deleted between two crawls',
    [safari(1), safari(4.5), safari(6)],
    crawl({ lastSeen: dayOf(4), since: dayOf(5) }),
    [6],
  ],
  [
    'its title shows when it was deleted',
    [chrome(1, 'Sale'), safari(2, 'Sale'), safari(3, 'Lost')],
    crawl({ title: 'Lost' }),
    [3],
  ],
  ['it was deleted before the first crawl', [safari(1, 'Sale'), safari(2, 'Lost')], crawl({}), [2]],
  ['only its own title was seen', [safari(1, 'Sale')], crawl({ title: 'Lost' }), []],
  [
    'it has come back',
    [chromeMiss(1), safari(2), chromeMiss(3), safari(4)],
    crawl(undefined, LIVE),
    [1, 2, 3],
  ],
  [
    'it shows the error page of another address',
    [safari(1, 'Lost')],
    crawl({ page: '/x', title: 'Lost' }),
    [1],
  ],
  ['real pages have that title too', [safari(1, 'Sale')], crawl({ page: '/x', title: 'Sale' }, LIVE), []],
  [
    'one report does not outweigh many views',
    [chrome(1), chrome(2), chromeMiss(3), safari(4)],
    undefined,
    [3],
  ],
  [
    'a log knows the status in every browser',
    [{ ...safari(1), views: [{ page: '/old', time: dayOf(1) }] }],
    crawl({}),
    [],
  ],
])('the days on which a page was missing, where %s', (_, sessions, snapshot, days) => {
  const { broken } = trafficOf(sessions, { snapshot });
  expect(broken.map(({ time }) => Math.floor((time - dayOf(0)) / DAY))).toEqual(days);
});

test('such a view counts exactly as one that the browser reported', () => {
  const events = [{ name: 'buy', time: dayOf(1) + 1500 }];
  const [unreported, reported] = [safari(1), chromeMiss(1)].map((session) => {
    const alone = {
      ...session,
      id: 'alone',
      views: [{ ...session.views[1], from: undefined, engagedMs: 1 }],
    };
    return findingsOf([{ ...session, events }, alone], { snapshot: crawl({}) });
  });
  expect(unreported.traffic.pages.names).toEqual(['/', '/next']);
  expect(unreported.traffic).toEqual(reported.traffic);
  expect(unreported.insights.brokenLinks.top).toMatchObject([{ page: '/old' }, { page: '/old', from: '/' }]);
});
