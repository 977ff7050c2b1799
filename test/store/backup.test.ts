import { Double, Long } from 'mongodb';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sampleSite, simulate } from '../../demo/index.js';
import { restoreBackup, writeBackup } from '../../store/backup.js';
import { createFirstSecret, isSecret } from '../../store/logins/index.js';
import { migrate, MIGRATIONS } from '../../store/migrations/index.js';
import { claimNow, publishRun } from '../../store/runs/queue.js';
import { writeSessions } from '../../store/sessions/index.js';
import { addSite, listSites, removeSite } from '../../store/sites/index.js';
import { scratchFolder, trailcast } from '../helpers/cli.js';
import { freshDatabase, freshDatabaseUri } from '../helpers/database.js';

async function fill(database) {
  await addSite(database, { name: 'shop', origins: ['https://shop.example'] });
  await writeSessions(database, 'shop', simulate(sampleSite(), { sessions: 3000 }));
  const claim = await claimNow(database, { site: 'shop', trigger: 'manual', startedAt: new Date() });
  const bytes = randomBytes(5 * 2 ** 20);
  await publishRun(database, claim, {
    report: { data: {} },
    model: bytes,
    paths: Uint8Array.of(1),
    nextPages: {},
  });
  await database.collection('types').insertOne({ whole: new Double(2), long: Long.fromNumber(3) });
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

test('a backup that cannot be written leaves no file', async () => {
  const folder = scratchFolder();
  await expect(writeBackup(await freshDatabase(), join(folder, 'absent/x'))).rejects.toThrow(
    'could not be written',
  );
  expect(readdirSync(folder)).toEqual([]);
});
