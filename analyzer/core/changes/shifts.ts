import { type Change, type Changes, everyChange } from '../../../contract/report/changes.js';
import { DAY } from '../../../support/time.js';
import { startOfDay } from '../../../support/zones.js';
import { WEEK } from '../forecast/daily.js';

/** Most surges, as from a mailing or a mention, pass within days. A fall stays until it is mended. */
const isSettled = ({ level, usualLevel, counted: { since, until } }: Change): boolean =>
  level < usualLevel || Date.parse(until) - Date.parse(since) >= (WEEK - 1) * DAY;

/** When the site's visits, or the named goal's conversions, last stepped to a new level. Forecasts start from that level. */
export function lastShift(changes: Changes, timeZone: string, goalName?: string): number | undefined {
  const days = everyChange(changes)
    .filter(
      ({ shape, kind, goal }) =>
        shape === 'shift' && (kind === 'sessions' || (kind === 'goal' && goal === goalName)),
    )
    .filter(isSettled)
    .map(({ began }) => Date.parse(began!) / DAY);
  return days.length > 0 ? startOfDay(Math.max(...days), timeZone) : undefined;
}
