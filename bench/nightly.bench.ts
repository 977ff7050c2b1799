// npm run bench -- nightly [SESSIONS] [PAGES]: a simulated site's first night and its next, beside only reading its
// sessions.
import { SESSIONS } from '../store/sessions/index.js';
import { DAY } from '../support/time.js';
import { timeCommand } from './command.js';
import { rounded, secondsOf } from './measure.js';
import { withSeededSite } from './seeded.js';

export function run([count = '1000000', pages = '10000']: string[]) {
  return withSeededSite(
    { sessions: Number(count), pages: Number(pages), heldBack: DAY },
    async ({ database, site, views, dataDir, addRest }) => {
      const night = () => {
        const { seconds, megabytes } = timeCommand(['analyze', '--site', site.name, '--data-dir', dataDir]);
        return { seconds: rounded(seconds), megabytes };
      };
      const first = night();
      const lastViews = await addRest();
      const next = night();
      const read = await secondsOf(async () => {
        let read = 0;
        for await (const _ of database.collection(SESSIONS).find()) read++;
        if (read !== Number(count)) throw new Error(`Read ${read} sessions of ${count}.`);
      });
      return {
        simulated: true,
        sessions: Number(count),
        views: views + lastViews,
        first,
        next,
        readSeconds: rounded(read),
        ratio: rounded(read / next.seconds),
      };
    },
  );
}
