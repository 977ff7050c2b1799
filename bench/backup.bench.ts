// npm run bench -- backup [SESSIONS]: backup beside reading the same sessions through the driver.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { restoreBackup, writeBackup } from '../store/backup.js';
import { migrate } from '../store/migrations/index.js';
import { countSessions, SESSIONS } from '../store/sessions/index.js';
import { interleave, rounded, secondsOf } from './measure.js';
import { withSeededSite } from './seeded.js';

export function run([count = '200000']: string[]) {
  const sessions = Number(count);
  return withSeededSite({ sessions, pages: 10_000 }, async ({ database, site, views, dataDir }) => {
    const file = join(dataDir, 'all.backup');
    const seconds = await interleave({
      backup: () => secondsOf(() => writeBackup(database, file)),
      read: () =>
        secondsOf(() =>
          database
            .collection(SESSIONS)
            .find()
            .forEach(() => {}),
        ),
    });
    const copy = database.client.db('copy');
    await migrate(copy);
    const restore = await secondsOf(() => restoreBackup(copy, file));
    if ((await countSessions(copy, site.name)) !== sessions) throw new Error('The restore lost sessions.');
    await database.admin().command({ fsync: 1 });
    const { storageSize, indexSize } = await copy.stats();
    return {
      sessions,
      views,
      diskBytesPerView: rounded((storageSize + indexSize) / views),
      backupBytesPerView: rounded(statSync(file).size / views),
      backupSeconds: rounded(seconds.backup),
      restoreSeconds: rounded(restore),
      ratio: rounded(seconds.read / seconds.backup),
    };
  });
}
