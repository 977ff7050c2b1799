import { type Changes, everyChange } from '../../../contract/report/changes.js';
import { DAY } from '../../../support/time.js';
import { startOfDay } from '../../../support/zones.js';

/** When the site's visits, or the named goal's conversions, last stepped to a new level. Forecasts start from that level. */
export function lastShift(changes: Changes, timeZone: string, goalName?: string): number | undefined {
  const days = everyChange(changes)
    .filter(
      ({ shape, kind, goal }) =>
        shape === 'shift' && (kind === 'sessions' || (kind === 'goal' && goal === goalName)),
    )
    .map(({ began }) => Date.parse(began!) / DAY);
  return days.length > 0 ? startOfDay(Math.max(...days), timeZone) : undefined;
}
