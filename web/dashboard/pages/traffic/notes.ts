import { count, plural } from '../../../../report/format.js';
import { clockAt } from '../../../../support/zones.js';
import { periodName } from '../../dates.js';
import { covers, daysIn, knownPeriod, soFar } from '../../periods.js';
import type { Shown } from './shown.js';

/** What the changes are measured against, or why there are none. */
export function comparisonNote({ site, calendar, view, comparison }: Shown): string | undefined {
  if (!comparison || (view.period.preset === 'all' && view.compare === 'previous')) return undefined;
  const { period, isCut, answer } = comparison;
  const [known, own] = [knownPeriod(calendar), soFar(view.period, calendar)];
  if (!answer)
    return covers(known, period) && covers(known, own)
      ? `No changes are shown, since ${periodName(period)} is not over.`
      : `No changes from ${periodName(period)} are shown, since the records cover only ${periodName(known)}.`;
  const cut = isCut ? `, up to ${clockAt(calendar.now, site.timeZone)} too` : '';
  const length =
    daysIn(own) === daysIn(period)
      ? ''
      : `, which has ${plural(daysIn(period), 'day')} against ${count(daysIn(own))}`;
  const start =
    period.from === known.from ? ' The records begin on its first day, which may be incomplete.' : '';
  return `Changes are from ${periodName(period)}${cut}${length}.${start}`;
}
