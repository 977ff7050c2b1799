import { expect, test } from 'vitest';
import { trafficOf } from '../../../analyzer/core/traffic/build.js';
import { NO_PARENT } from '../../../analyzer/core/traffic/index.js';
import { renamer } from '../../../contract/page/renaming.js';

const session = (id, start, views) => ({
  id,
  views: views.map((view, index) => ({ time: start + index * 1000, ...(view.page ? view : { page: view }) })),
});
const stepsOf = ({ views, parent, pages }) =>
  [...parent].flatMap((from, view) =>
    from === NO_PARENT ? [] : [`${pages.names[views.items[from]]}>${pages.names[views.items[view]]}`],
  );

test('two tabs opened from one page invent no step between them', () => {
  const traffic = trafficOf([
    session('1', 0, [
      '/a',
      { page: '/b', from: '/a' },
      { page: '/c', from: '/a' },
      { page: '/d', from: '/c' },
    ]),
  ]);
  expect(stepsOf(traffic)).toEqual(['/a>/b', '/a>/c', '/c>/d']);
  expect([...traffic.walks.at(0)].map((page) => traffic.pages.names[page])).toEqual(['/a', '/c', '/d']);
});

test('reloads collapse and broken pages are set aside', () => {
  const missing = { page: '/x', notFound: true };
  const traffic = trafficOf([session('1', 0, ['/a', '/a', missing, missing, '/b'])]);
  expect(stepsOf(traffic)).toEqual(['/a>/b']);
  expect(traffic.broken).toMatchObject([{ page: '/x', from: '/a', time: 2000 }]);
});

test('reloading a page in another tab invents no step', () => {
  const traffic = trafficOf([
    session('1', 0, ['/a', '/b', { page: '/c', from: '/a' }, { page: '/b', from: '/b' }]),
  ]);
  expect(stepsOf(traffic)).toEqual(['/a>/b', '/a>/c']);
});

test('the order in which sessions arrive changes nothing', () => {
  const sessions = [session('1', 0, ['/a', '/b']), session('2', 5000, ['/c', '/a'])];
  expect(trafficOf(sessions.toReversed())).toEqual(trafficOf(sessions));
});

test('letter case makes no other page on Windows or under one title, and the crawl spells it', () => {
  const titled = (page, title) => ({ page, title });
  const snapshot = { takenAt: 0, gone: [], pages: [{ url: '/cart.aspx', title: '', text: '' }] };
  const sessions = [
    session('1', 0, ['/Cart.aspx', '/Item.aspx?ID=a', titled('/Tea', 'Tea'), titled('/Red', 'Red (film)')]),
    session('2', 5000, ['/Item.aspx?id=a', '/item.ASPX?id=A', titled('/tea', 'Tea'), titled('/red', 'Red')]),
    session('3', 9000, ['/Item.aspx?id=a', titled('/tea', 'Tea'), '/a', '/A']),
  ];
  const traffic = trafficOf(sessions, { snapshot });
  expect(traffic.pages.names).toEqual([
    '/cart.aspx',
    '/Item.aspx?id=a',
    '/tea',
    '/Red',
    '/item.ASPX?id=A',
    '/red',
    '/a',
    '/A',
  ]);
  expect(['/CART.aspx', '/TEA', '/RED'].map(renamer(traffic))).toEqual(['/cart.aspx', '/tea', '/RED']);
});
