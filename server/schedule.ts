import type { SiteSchedule } from '../store/sites/index.js';
import { DAY } from '../support/time.js';

const clocks = new Map<string, Intl.DateTimeFormat>();

function wallClock(time: Date, timeZone: string): { midnight: number; timeOfDay: string } {
  let clock = clocks.get(timeZone);
  if (!clock) {
    const [numeric, padded] = ['numeric', '2-digit'] as const;
    const fields = { year: numeric, month: numeric, day: numeric, hour: padded, minute: padded };
    clocks.set(timeZone, (clock = new Intl.DateTimeFormat('en', { timeZone, hourCycle: 'h23', ...fields })));
  }
  const { year, month, day, hour, minute } = Object.fromEntries(
    clock.formatToParts(time).map(({ type, value }) => [type, value]),
  );
  return { midnight: Date.UTC(+year, +month - 1, +day), timeOfDay: `${hour}:${minute}` };
}

/**
 * The last date on which the site's clock has reached its nightly time. Nights are told by the wall
 * clock and not by elapsed hours, so an hour that is skipped or repeated still makes one night.
 */
function nightAt(time: Date, { timeZone, nightlyAt }: SiteSchedule): string {
  const { midnight, timeOfDay } = wallClock(time, timeZone);
  return new Date(timeOfDay >= nightlyAt ? midnight : midnight - DAY).toISOString().slice(0, 10);
}

/** The night whose run should have begun by now. One run makes up for any number of missed nights. */
export function dueNight(site: SiteSchedule, now: Date): string | undefined {
  const night = nightAt(now, site);
  return night > nightAt(site.addedAt, site) ? night : undefined;
}
