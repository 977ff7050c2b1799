import { expect, test } from 'vitest';
import { admit } from '../../collector/admit.js';
import { IntakeTally } from '../../collector/tally.js';
import { DEFAULT_PAGE_RULES } from '../../contract/page/index.js';

const site = {
  origins: ['https://example.com', 'https://shop.example.com'],
  keepParameters: [],
  excludePaths: ['/admin/*'],
};

test.each([
  [{ url: 'https://example.org/' }, 'other-site'],
  [{ url: 'javascript:alert(1)' }, 'bad-url'],
  [{ url: `/?${'x'.repeat(9000)}` }, 'bad-url'],
  [{ url: '/admin/users' }, 'excluded-path'],
  [{ url: '/', userAgent: '-' }, 'no-user-agent'],
])('drops hit %# by name', (hit, reason) => expect(admit(hit, site)).toBe(reason));

test.each([
  ['https://example.com/b/?utm_source=x', { from: '/b' }],
  ['https://example.com/', { from: '/' }],
  ['https://shop.example.com/cart', { from: '//shop.example.com/cart' }],
  ['https://shop.example.com/', {}],
  ['https://example.com/admin/users', {}],
  ['https://www.google.com/search?q=private', { source: 'google.com' }],
  ['android-app://com.google.android.gm/', { source: 'com.google.android.gm' }],
  ['=1+1', {}],
  ['-', {}],
])('reads the referrer %s', (referrer, expected) => {
  expect(admit({ url: '/a', referrer }, site)).toEqual({ page: '/a', ...expected });
});

test("believes a referrer by the view's own host where no origin is known", () => {
  const from = (url, referrer) => admit({ url, referrer }, DEFAULT_PAGE_RULES);
  expect(from('https://example.com/a', 'https://www.example.com/b')).toEqual({ page: '/a', from: '/b' });
  expect(from('/a', 'https://google.com/')).toEqual({ page: '/a', source: 'google.com' });
  expect(from('/a', '/b')).toEqual({ page: '/a', from: '/b' });
});

test.each([
  ['  Two\n\tlines\0 ', 'Two lines'],
  ['Inbox of ann@example.org', 'Inbox of :email'],
  ['example.com/in?token=abc123&x=1', 'example.com/in?token=:token&x=:token'],
  ['Not found: /reset/abc123', 'Not found: /reset/:token'],
  ['Q&A: is 1+1=2? TCP/IP in 24/7', 'Q&A: is 1+1=2? TCP/IP in 24/7'],
  [`${'word '.repeat(38)}ann.lee.smith@example.org`, `${'word '.repeat(38)}:email`],
  [`${'x '.repeat(99)}x😀`, `${'x '.repeat(99)}x`],
])('cleans title %#', (title, expected) => expect(admit({ url: '/', title }, site).title).toBe(expected));

test('names a dropped parameter only where many views differ in it', () => {
  const tally = new IntakeTally();
  for (let view = 0; view < 30; view++) {
    const url = `/show?plant=${view % 6}&skin=blue&sort=${view}&fbclid=${view}&ann@example.org=${view}&id=1`;
    tally.watchParameters(view < 5 ? `${url}&rare=${view}` : url, '/show?id=1', site);
  }
  expect(tally.intake().droppedParameters).toEqual([{ name: 'plant', views: 30 }]);
});

test('a title loses a code that the address had and the page has not', () => {
  expect(admit({ url: '/join?code=abc123', title: 'Code abc123' }, site).title).toBe('Code :token');
  expect(admit({ url: '/item?id=abc123', title: 'Item abc123' }, site).title).toBe('Item abc123');
});

test('an exclusion may name a parameter that the page lacks, or the mark of a token', () => {
  const rules = { ...site, excludePaths: ['/*?preview=*', '/share/:token'] };
  const results = ['/a?preview=1', '/share/Ab3dE9xQ', '/a'].map((url) => admit({ url }, rules));
  expect(results).toEqual(['excluded-path', 'excluded-path', { page: '/a' }]);
});
