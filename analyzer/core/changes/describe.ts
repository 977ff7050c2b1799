import type { Change, CountedDays } from '../../../contract/report/index.js';
import { countWhere } from '../../../support/arrays.js';
import { isoDay } from '../../../support/zones.js';
import type { WholeDay } from '../insights/calendar.js';
import { type Finding, sumOn, usualOn } from './detect.js';
import type { Series } from './series.js';

/** It takes in the visits of any partly known day between them, as a filter by dates does. */
function countedDays(
  calendar: WholeDay[],
  { subject, has, of, countBetween }: Series,
  days: number[],
): CountedDays {
  const [since, until] = [calendar[days[0]], calendar[days[days.length - 1]]];
  return {
    since: since.day,
    until: until.day,
    sessions: countBetween?.(since.from, until.to) ?? countWhere(has, since.first, until.end),
    ...(of && { of: countWhere(of.has, since.first, until.end) }),
    ...(subject.kind === 'goal' && { of: until.end - since.first }),
  };
}

export function describeFinding(calendar: WholeDay[], finding: Finding): Change {
  const { series, fit, isOlder, counted, before, sessions, usual } = finding;
  const last = calendar.length - 1;
  const size = series.of ? sumOn(counted, series.of.counts) : counted.length;
  return {
    ...series.subject,
    sessions: series.counts[last],
    usual: usualOn(calendar, series, before, last),
    ...(series.of && { of: series.of.counts[last] }),
    shape: fit.shape,
    ...(!isOlder && { began: isoDay(fit.began) }),
    counted: countedDays(calendar, series, counted),
    before: countedDays(calendar, series, before),
    level: sessions / size,
    usualLevel: usual / size,
  };
}
