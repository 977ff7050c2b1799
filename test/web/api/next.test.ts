import { expect, test } from 'vitest';
import { addSite } from '../../../store/sites/index.js';
import { freshDatabase } from '../../helpers/database.js';
import { startServe } from '../../helpers/service.js';
import { publishNextPages } from '../../helpers/slow-site.js';

test('the public endpoint gives out only safe pages of the table, however the page is spelt', async () => {
  const { url, uri } = await startServe({ args: ['--no-jobs'] });
  const database = await freshDatabase(uri);
  await addSite(database, { name: 'shop', origins: ['https://shop.example'], excludePaths: ['/admin/*'] });
  await addSite(database, { name: 'new', origins: ['https://new.example'] });
  const hidden = ['/logout', '/unsubscribe/abc123', '/reset/:token', '/admin/users', 'javascript:alert(1)'];
  await publishNextPages(database, 'shop', {
    '/tea': { ...Object.fromEntries(hidden.map((page) => [page, 0.1])), '/café': 0.3 },
    '/admin/users': { '/tea': 0.5 },
  });
  const ask = (query, init = {}) => fetch(`${url}/api/next?${new URLSearchParams(query)}`, init);

  const expected = [{ url: '/café', probability: 0.3, href: 'https://shop.example/caf%C3%A9' }];
  for (const page of ['/tea', '/tea/index.html', 'https://shop.example/tea/?utm_source=x']) {
    const response = await ask({ site: 'shop', page });
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
    expect(await response.json()).toEqual(expected);
    expect(await (await ask({ site: 'shop' }, { method: 'POST', body: page })).json()).toEqual(expected);
  }
  for (const page of ['/account', '/admin/users', '__proto__', 'https://other.example/tea', '%E0%A4%A'])
    expect(await (await ask({ site: 'shop', page })).json()).toEqual([]);
  expect(await (await ask({ site: 'new', page: '/' })).json()).toEqual([]);

  expect((await ask({ site: 'none', page: '/' })).status).toBe(404);
  expect((await ask({ 'site[$ne]': '', page: '/' })).status).toBe(400);
  expect((await ask({ site: 'shop' }, { method: 'POST', body: 'a'.repeat(20_000) })).status).toBe(413);
});
