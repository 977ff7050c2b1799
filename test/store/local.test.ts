import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { connectDatabase, withDatabase } from '../../cli/database.js';
import { holdLocalServer, localServerPid } from '../../store/local/server.js';
import { addSite, listSites } from '../../store/sites/index.js';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { processesWith } from '../helpers/processes.js';

const shop = { name: 'shop', origins: ['https://shop.example'] };

async function connect(dataDir) {
  const connection = await connectDatabase({ dataDir });
  onTestFinished(() => connection.close());
  return connection;
}

function fakeMongod(folder, version, otherwise = 'exit 1') {
  const path = join(folder, `mongod-${version}`);
  writeFileSync(
    path,
    `#!/bin/sh\n[ "$1" = --version ] && echo "db version v${version}" && exit\n${otherwise}\n`,
    { mode: 0o755 },
  );
  return path;
}

test('mongod outlasts the holder that started it, stops with the last, and keeps its data', async () => {
  const dataDir = join(scratchFolder(), "a long, oddly 'named' földer ".repeat(4));
  const [first, second] = [await connect(dataDir), await connect(dataDir)];
  const pid = await localServerPid(dataDir);
  await first.close();
  await addSite(second.database, shop);
  expect(await localServerPid(dataDir)).toBe(pid);
  await second.close();
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  expect(await withDatabase({ dataDir }, listSites)).toMatchObject([shop]);
});

test('commands that start together on a new folder all work, and leave nothing running', async () => {
  const dataDir = scratchFolder();
  const names = ['a', 'b', 'c', 'd'];
  const results = await Promise.all(
    names.map((name) =>
      trailcast(['site', 'add', name, '--origin', 'https://shop.example', '--data-dir', dataDir]),
    ),
  );
  expect(results).toMatchObject(names.map(() => ({ code: 0 })));
  await expect.poll(() => processesWith(dataDir), { timeout: 30_000 }).toEqual([]);
  expect((await withDatabase({ dataDir }, listSites)).map((site) => site.name)).toEqual(names);
});

test('a command that starts just as the last one ends still works', async () => {
  const dataDir = scratchFolder();
  let leaving = await connect(dataDir);
  for (const pause of [0, 1, 2, 4, 15]) {
    const [, arriving] = await Promise.all([leaving.close(), sleep(pause).then(() => connect(dataDir))]);
    await addSite(arriving.database, { ...shop, name: `after-${pause}` });
    leaving = arriving;
  }
  expect(await listSites(leaving.database)).toHaveLength(5);
});

test('a killed mongod is started again, with nothing lost', async () => {
  const dataDir = scratchFolder();
  const { database } = await connect(dataDir);
  await addSite(database, shop);
  process.kill(await localServerPid(dataDir), 'SIGKILL');
  await expect.poll(() => listSites(database), { timeout: 60_000 }).toMatchObject([shop]);
});

test('the only way in is a socket in a private folder', async () => {
  const dataDir = scratchFolder();
  mkdirSync(join(dataDir, 'mongodb'), { mode: 0o755 });
  await connect(dataDir);
  expect(statSync(join(dataDir, 'mongodb')).mode & 0o777).toBe(0o700);
  const log = readFileSync(join(dataDir, 'mongodb/mongod.log'), 'utf8');
  const listeners = [...log.matchAll(/"Listening on","attr":\{"address":"([^"]*)"/g)].map(
    (match) => match[1],
  );
  expect(listeners).toEqual([expect.stringMatching(/\.sock$/)]);
});

test('a data folder is never opened by another series of MongoDB', async () => {
  const dataDir = scratchFolder();
  await withDatabase({ dataDir }, listSites);
  const mongod = fakeMongod(dataDir, '99.0.1');
  await expect(holdLocalServer({ dataDir, cacheDir: dataDir, mongod })).rejects.toThrow(
    /is MongoDB 99.0, but this data folder needs \d/,
  );
});

test('what keeps mongod from starting is said in one sentence', async () => {
  const dataDir = scratchFolder();
  const hold = (options) => holdLocalServer({ dataDir, cacheDir: dataDir, ...options });
  await expect(hold({ mongod: join(dataDir, 'absent') })).rejects.toThrow('is not a mongod that runs');
  await expect(hold({ mongod: fakeMongod(dataDir, '6.0.1') })).rejects.toThrow('8.0 or later is needed');
  const mongod = fakeMongod(dataDir, '8.0.1', `echo '{"s":"F", "msg":"No space left"}'`);
  await expect(hold({ mongod })).rejects.toThrow(/did not start \(No space left\); its log is .*mongod.log/);
  await expect(hold({ dataDir: join(mongod, 'below-a-file') })).rejects.toThrow('cannot be used (ENOTDIR)');
});
