import { Double, Long } from 'mongodb';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { BOOKING } from '../../demo/booking.js';
import { sampleSite, simulate, throughFunnel } from '../../demo/index.js';
import { restoreBackup, writeBackup } from '../../store/backup.js';
import { createFirstSecret, isSecret } from '../../store/logins/index.js';
import { migrate, MIGRATIONS } from '../../store/migrations/index.js';
import { claimNow, publishRun } from '../../store/runs/queue.js';
import { readSessions, writeSessions } from '../../store/sessions/index.js';
import { addSite, listSites, removeSite } from '../../store/sites/index.js';
import { CLI, scratchFolder, trailcast } from '../helpers/cli.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';

async function fill(database) {
  await addSite(database, { name: 'shop', origins: ['https://shop.example'] });
  await writeSessions(database, 'shop', throughFunnel(simulate(sampleSite(), { sessions: 3000 }), BOOKING));
  const claim = await claimNow(database, { site: 'shop', trigger: 'manual', startedAt: new Date() });
  const bytes = randomBytes(5 * 2 ** 20);
  await publishRun(database, claim, {
    report: { data: {} },
    model: bytes,
    paths: Uint8Array.of(1),
    nextPages: {},
  });
  await database
    .collection('intake')
    .insertOne({ site: 'types', whole: new Double(2), long: Long.fromNumber(3) });
  return createFirstSecret(database);
}

/** MongoDB's own digest of each collection's bytes. */
const digests = async (database) => (await database.command({ dbHash: 1 })).collections;

test('a restored backup equals the original, byte for byte', async () => {
  const [from, to] = [freshDatabaseUri(), freshDatabaseUri()];
  const [original, copy] = [await freshDatabase(from), await freshDatabase(to)];
  const secret = await fill(original);
  await createFirstSecret(copy);
  const file = join(scratchFolder(), 'all.backup');

  const saved = await trailcast(['backup', file], { env: { MONGODB_URI: from } });
  expect(saved.stdout).toBe(`Saved 1 site, 3,000 sessions and 1 run to ${file}.\n`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await trailcast(['restore', file], { env: { MONGODB_URI: to } })).toMatchObject({ code: 0 });
  expect(await digests(copy)).toEqual(await digests(original));
  expect(await isSecret(copy, secret)).toBe(true);
  let purchases = 0;
  for await (const { events = [] } of readSessions(copy, 'shop')) purchases += events.length;
  expect(purchases).toBeGreaterThan(20);

  await expect(restoreBackup(copy, file)).rejects.toThrow('already has sites');
  // As a restore that was broken off leaves it.
  await removeSite(copy, 'shop');
  await restoreBackup(copy, file);
  expect(await digests(copy)).toEqual(await digests(original));
});

test('a damaged, foreign or newer file changes nothing', async () => {
  const [original, target] = [await freshDatabase(), await freshDatabase()];
  await fill(original);
  const file = join(scratchFolder(), 'all.backup');
  await writeBackup(original, file);
  const whole = readFileSync(file);
  const flipped = Buffer.from(whole);
  flipped[whole.length >> 1] ^= 1;
  const before = await digests(target);
  for (const bytes of [
    whole.subarray(0, -100),
    flipped,
    'session,time,url',
    gzipSync('session,time,url'),
    '',
  ]) {
    writeFileSync(file, bytes);
    await expect(restoreBackup(target, file)).rejects.toThrow('cannot be read as a backup');
  }
  await migrate(original, [...MIGRATIONS, async () => {}]);
  await writeBackup(original, file);
  await expect(restoreBackup(target, file)).rejects.toThrow('newer Trailcast');
  expect(await digests(target)).toEqual(before);
  expect(await listSites(target)).toEqual([]);
});

test('an interrupted backup leaves no file, and the next clears what kill -9 left', async () => {
  const [folder, env] = [scratchFolder(), { MONGODB_URI: freshDatabaseUri() }];
  const database = await freshDatabase(env.MONGODB_URI);
  const bulky = Array.from({ length: 4 }, () => ({ site: 'shop', bytes: randomBytes(2 ** 23) }));
  await database.collection('intake').insertMany(bulky);
  for (const [signal, filesLeft] of [
    ['SIGINT', 0],
    ['SIGTERM', 0],
    ['SIGKILL', 1],
  ]) {
    const child = spawn(process.execPath, [CLI, 'backup', join(folder, 'monday')], {
      env: { ...process.env, ...env },
    });
    const closed = once(child, 'close');
    await expect.poll(() => readdirSync(folder), { timeout: 60_000, interval: 5 }).toHaveLength(1);
    child.kill(signal);
    expect(await closed).toEqual([null, signal]);
    expect(readdirSync(folder)).toHaveLength(filesLeft);
  }
  await writeBackup(database, join(folder, 'tuesday'));
  expect(readdirSync(folder)).toEqual(['tuesday']);
});

test('a backup that cannot be written leaves no file', async () => {
  const folder = scratchFolder();
  await expect(writeBackup(await freshDatabase(), join(folder, 'absent/x'))).rejects.toThrow(
    'could not be written',
  );
  expect(readdirSync(folder)).toEqual([]);
});
