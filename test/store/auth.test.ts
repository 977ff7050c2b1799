import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { startServer } from '../deployment/servers.js';
import { logIn } from '../helpers/dashboard.js';
import { freshDatabase } from '../helpers/database.js';
import { startServe } from '../helpers/service.js';

test('a MongoDB that needs a login works with the readWrite role, and says what is wrong without it', async () => {
  const { host, command } = await startServer('mongod', ['--auth']);
  const roles = ['trailcast', 'copy', 'test'].map((db) => ({ role: 'readWrite', db }));
  await command({ createUser: 'admin', pwd: 'admin', roles: ['userAdminAnyDatabase'] });
  const admin = new MongoClient(`mongodb://admin:admin@${host}`);
  onTestFinished(() => admin.close());
  await admin.db('admin').command({ createUser: 'ana', pwd: 'p@ss/word', roles });
  const uriOf = (rest) => `mongodb://ana:${encodeURIComponent('p@ss/word')}@${host}${rest}`;
  const run = (uri, ...args) => trailcast(args, { env: { MONGODB_URI: uri } });

  for (const [rest, name] of [
    ['', 'trailcast'],
    ['?appName=a/b', 'trailcast'],
    ['/?appName=a/b', 'trailcast'],
    ['/test?authSource=admin', 'test'],
  ])
    expect((await freshDatabase(uriOf(rest))).databaseName).toBe(name);

  const serve = await startServe({ env: { MONGODB_URI: uriOf('') } });
  await (await logIn(serve)).post('/add-site', { address: `localhost:${new URL(serve.url).port}` });
  expect((await fetch(`${serve.url}/healthz`)).status).toBe(200);
  expect(await run(serve.uri, 'analyze', '--site', 'localhost')).toMatchObject({ code: 0 });
  const file = `${scratchFolder()}/b`;
  await run(serve.uri, 'backup', file);
  expect((await run(uriOf('/copy?authSource=admin'), 'restore', file)).stdout).toMatch(/1 site, .* 1 run/);

  for (const [uri, sentence] of [
    [`mongodb://${host}`, 'denied access'],
    [uriOf('/other?authSource=admin'), 'denied access'],
    [uriOf('').replace('word', 'wrong'), 'refused the login'],
  ])
    expect((await run(uri, 'site', 'list')).stderr).toMatch(
      new RegExp(`^error: MongoDB ${sentence}; [^%]*$`),
    );
});
