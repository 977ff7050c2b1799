import { describe, expect, test } from 'vitest';
import { sessionsPassing } from '../../../../analyzer/core/query/filter.js';
import { DEFAULT_END } from '../../../../demo/index.js';
import { DAY } from '../../../../support/time.js';
import { findingsOf } from '../../../helpers/findings.js';

let made = 0;
/** So many visits, spread over the days `from` to `to` of sixty. `x!` is a 404 with a referrer, and `x?` one without. */
const visits = (count, walk, { from = 0, to = 60, ...fields } = {}) =>
  Array.from({ length: count }, (_, index) => ({
    id: `${made++}`,
    ...fields,
    views: walk.split(' ').map((step, at, steps) => ({
      page: step.replace(/[!?]$/, ''),
      from: step.endsWith('!') ? steps[at - 1] : undefined,
      notFound: /[!?]$/.test(step),
      time: Math.round(DEFAULT_END - (60 - from - ((to - from) * (index + 0.5)) / count) * DAY) + at * 5000,
    })),
  }));
const ordinary = [...visits(400, '/ /a /b'), ...visits(300, '/ /b /a /c'), ...visits(300, '/a')];
const editsOf = (sessions, options) => findingsOf([...ordinary, ...sessions], options).edits;
const crawl = (links, gone) => ({
  takenAt: DEFAULT_END,
  gone,
  pages: [{ url: '/', title: '', text: '', links }],
});

describe('no edit comes of', () => {
  test.each([
    ['a page where visits end', visits(300, '/ /manual')],
    ['a gallery that visitors go back to', visits(300, '/ /gallery /photo /gallery /photo /gallery')],
    ['a handful of visits', visits(6, '/ /gone!')],
    ['a fault that ended long ago', visits(80, '/ /gone!', { to: 25 })],
    ['a fault that has stopped', visits(120, '/ /gone!', { to: 50 })],
    ['one burst', visits(80, '/ /gone!', { from: 58 })],
    [
      'a page that has answered since',
      [...visits(80, '/ /gone!', { to: 59.5 }), ...visits(1, '/gone', { from: 59.9 })],
    ],
    ['a guessed referrer', visits(200, '/ /administrator?')],
    ['a probe', visits(200, '/wp-login.php?', { source: 'google.com' })],
    ['a fragment of a script', visits(80, "/ /'+url+'!")],
  ])('%s', (_, sessions) => expect(editsOf(sessions)).toEqual([]));
});

test('a missing page that many pages link to is one edit, which opens its visits', () => {
  const { edits, paths } = findingsOf([
    ...ordinary,
    ...visits(20, '/ /gone!'),
    ...visits(8, '/a /gone!'),
    ...visits(3, '/gone?'),
  ]);
  expect(edits).toMatchObject([
    { kind: 'mend', at: '/gone', from: '/', otherLinks: 1, visits: 28, halves: [14, 14] },
  ]);
  expect(sessionsPassing(paths, edits[0].filter)).toHaveLength(28);
});

test('a link that has just broken is an edit where the crawl saw it too', () => {
  const snapshot = crawl(['/gone'], ['/gone']);
  expect(editsOf(visits(30, '/ /gone!', { from: 57 }), { snapshot })).toMatchObject([
    { kind: 'mend', visits: 30 },
  ]);
  expect(editsOf([], { snapshot })).toEqual([]);
});

test('a missing page is worth a redirect where it once worked, or people from elsewhere meet it', () => {
  const once = [...visits(10, '/old', { to: 1 }), ...visits(40, '/old?', { from: 2 })];
  expect(editsOf(once)).toMatchObject([{ kind: 'redirect', at: '/old', visits: 40 }]);
  expect(editsOf(visits(40, '/typo? /', { source: 'news.example' }))).toMatchObject([
    { kind: 'redirect', at: '/typo' },
  ]);
});

test('with a goal, the stake is in conversions, and ranks the edits', () => {
  const sessions = [
    ...visits(100, '/shop /pay /done'),
    ...visits(100, '/shop /a'),
    ...visits(40, '/shop /basket!'),
    ...visits(90, '/b /gone!'),
  ];
  const stakes = editsOf(sessions, { goals: ['sale=/done'] }).map(({ at, conversions }) => [at, conversions]);
  expect(stakes).toEqual([
    ['/basket', 20],
    ['/gone', 0],
  ]);
});

test('a leak is an edit only where it holds in both halves', () => {
  const through = (span) => visits(150, '/ /cart /pay /done', { device: 'mobile', ...span });
  const stopped = (count, span) => visits(count, '/ /cart /pay', { device: 'mobile', ...span });
  const desktop = [
    ...visits(200, '/ /cart /pay /done', { device: 'desktop' }),
    ...visits(20, '/ /cart /pay', { device: 'desktop' }),
  ];
  const found = (mobile) => findingsOf([...ordinary, ...desktop, ...mobile], { goals: ['sale=/done'] });
  expect(found([...through(), ...stopped(200)]).edits).toMatchObject([
    { kind: 'leak', at: '/pay', device: 'mobile', visits: 200 },
  ]);
  const past = found([...through(), ...stopped(200, { to: 20 }), ...stopped(10, { from: 30 })]);
  expect(past.goals[0].leaks).not.toEqual([]);
  expect(past.edits).toEqual([]);
});
