import { expect, test } from 'vitest';
import { writeSessions } from '../../store/sessions/bulk.js';
import { addSite } from '../../store/sites/index.js';
import { logIn } from '../helpers/dashboard.js';
import { freshDatabase } from '../helpers/database.js';
import { startServe } from '../helpers/service.js';
import { sessionsOver } from '../helpers/sessions.js';

test('the settings show which known pages a pattern matches', async () => {
  const serve = await startServe({ args: ['--no-jobs'] });
  const database = await freshDatabase(serve.uri);
  await addSite(database, {
    name: 'shop',
    origins: ['https://shop.example'],
    excludePaths: ['/admin/*, /typo'],
  });
  await writeSessions(database, 'shop', sessionsOver([['/', '/admin/a', '/admin/b']]));
  const text = (await (await logIn(serve)).text('/sites/shop/settings')).replace(/<[^>]*>/g, '');
  expect(text).toContain('/admin/* matches 2 known pages: /admin/a, /admin/b.');
  expect(text).toContain('/typo matches no page');
});
