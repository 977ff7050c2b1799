import type { Report } from '../contract/report/index.js';
import { largest } from '../support/arrays.js';
import { percent } from './format.js';
import { clipped } from './names.js';
import { say, type Sentence, visitCount } from './sentence.js';
import { type RowOf, rowsOf } from './tables/index.js';

export interface Contrast {
  table: 'entries' | 'sources';
  row: RowOf<'entries' | 'sources'>;
}

export function onePageSentence({ data: { sessions, multiPageSessions } }: Report): string {
  return `${percent(1 - multiPageSessions / sessions)} of visits see one page, and ${percent(multiPageSessions / sessions)} go on.`;
}

/** The entry and the source that keep most visits beyond the usual, and then those that lose most. */
export function sharpestContrasts(report: Report): Contrast[] {
  return ['keeps', 'loses'].flatMap((verdict) =>
    (['entries', 'sources'] as const).flatMap((table) =>
      largest(
        rowsOf(report, table, { verdict }),
        1,
        ({ sessions, wentOn, usualRate }) =>
          Math.abs(wentOn - usualRate * sessions) * (1 - sessions / report.data.sessions),
      ).map((row) => ({ table, row })),
    ),
  );
}

export function contrastSentence({ table, row: { name, sessions, wentOn, verdict } }: Contrast): Sentence {
  const origin =
    table === 'entries'
      ? say`that land on ${{ page: name }}`
      : [name === 'direct' ? 'with no referrer' : `from ${clipped(name)}`];
  const share =
    wentOn === 0
      ? 'none'
      : `${verdict === 'loses' && wentOn < sessions / 2 ? 'only ' : ''}${percent(wentOn / sessions)}`;
  return ['Of ', ...visitCount(sessions), ' ', ...origin, `, ${share} go on.`];
}
