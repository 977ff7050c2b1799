import { expect, test } from 'vitest';
import { readWindow } from '../../../analyzer/days/window.js';
import { allBlobs, readBlob } from '../../../store/blobs/index.js';
import { sessionsOf } from '../../../store/sessions/document.js';
import { eraseSessions, readSessions, writeSessions } from '../../../store/sessions/index.js';
import { addView, SessionWriter } from '../../../store/sessions/write.js';
import { addSite } from '../../../store/sites/index.js';
import { DAY, HOUR } from '../../../support/time.js';
import { freshDatabase } from '../../helpers/database.js';
import { randomVisits, SETTINGS } from './visits.js';

const FIRST_DAY = Date.UTC(2026, 0, 5);
const RANGE = { from: FIRST_DAY + 5 * HOUR, to: FIRST_DAY + 3.5 * DAY };
const byId = (sessions) => sessions.toSorted((a, b) => (a.id < b.id ? -1 : 1));

test("a run's copies of the days give what the documents do, through every kind of change", async () => {
  const database = await freshDatabase();
  await addSite(database, SETTINGS);
  const whole = {
    id: 'whole',
    views: [
      {
        page: '/marlowe',
        time: FIRST_DAY + DAY + 0.5,
        title: 'É',
        engagedMs: 0,
        prefetches: 300,
        prefetched: true,
      },
    ],
    browser: 'Firefox',
    system: 'Linux',
    country: 'CL',
  };
  await writeSessions(database, 'shop', [...randomVisits(1, '2026-01-05'), whole]);
  const copies = async () =>
    Promise.all(
      (await allBlobs(database, '')).map(async (path) => String(Buffer.from(await readBlob(database, path)))),
    );
  const expectSame = async () => {
    const documents = [];
    for await (const session of readSessions(database, 'shop', RANGE)) documents.push(session);
    // The first reading makes what copies are missing, and the second opens them.
    for (const _ of [1, 2]) {
      const copied = [];
      for await (const batch of readWindow(database, 'shop', RANGE, 0)) copied.push(...batch);
      expect(byId(copied)).toEqual(byId(documents));
    }
  };
  await expectSame();
  expect(await copies()).toHaveLength(4);

  await writeSessions(database, 'shop', randomVisits(2, '2026-01-06', 20));
  await expectSame();
  for (const [page, stored] of [
    ['/first', FIRST_DAY + DAY],
    ['/late', Date.now()],
  ]) {
    const start = FIRST_DAY + DAY;
    const part = {
      site: 'shop',
      session: 'long',
      start,
      stored,
      client: ['mobile', null, null, '192.0.2.0'],
      views: new Map(),
    };
    addView(part, page.slice(1), { page, time: start }, {});
    await new SessionWriter(database).write([part]);
    await expectSame();
  }
  await sessionsOf(database).deleteOne({ start: { $gt: FIRST_DAY + 2 * DAY } });
  await expectSame();
  expect(String(await copies())).toContain('marlowe');
  await eraseSessions(database, 'shop', ['whole']);
  expect(String(await copies())).not.toContain('marlowe');
  await expectSame();
});
