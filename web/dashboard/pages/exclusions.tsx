import type { ExploreQuery } from '../../../contract/explore.js';
import { matchesPattern } from '../../../contract/page/patterns.js';
import type { Site } from '../../../contract/site/index.js';
import { latestRun } from '../../../store/runs/index.js';
import { newestPages } from '../../../store/sessions/search.js';
import { counted } from '../../../support/spelling.js';
import type { Context } from '../context.js';

const NEWEST_SESSIONS = 1000;
const EXAMPLES = 5;

/** The pages of the last run and of the newest visits. */
export async function knownPages({ database, analyst }: Context, site: Site): Promise<string[]> {
  const run = await latestRun(database, site.name);
  const query: ExploreQuery = {
    filter: {},
    chosen: [],
    direction: 'forward',
    sections: [],
    rows: [Infinity],
  };
  const [explored, newest] = await Promise.all([
    run && analyst.explore(run.id, query),
    newestPages(database, site.name, NEWEST_SESSIONS),
  ]);
  return [...new Set([...(explored?.columns[0].rows.map(({ page }) => page) ?? []), ...newest])];
}

/** Lets the owner see that a pattern does what it was meant to. */
export function PatternMatches({ patterns, pages }: { patterns: string[]; pages: string[] }) {
  return (
    <>
      {patterns.map((pattern) => {
        const matched = pages.filter((page) => matchesPattern(page, [pattern]));
        const more = matched.length > EXAMPLES ? ' and others' : '';
        return (
          <p class={matched.length > 0 ? 'notice' : 'notice warn'}>
            <code>{pattern}</code>{' '}
            {matched.length > 0 ? (
              <>
                matches {counted(matched.length, 'known page')}:{' '}
                <bdi>{matched.slice(0, EXAMPLES).join(', ')}</bdi>
                {more}.
              </>
            ) : (
              'matches no page of the recent visits. Check its spelling, unless it has been in place for a while.'
            )}
          </p>
        );
      })}
    </>
  );
}
