import type { SiteSchedule } from '../store/sites/index.js';
import { DAY, HOUR, MINUTE } from '../support/time.js';
import { isoDay, wallTime } from '../support/zones.js';

/**
 * The last date on which the site's clock has reached its nightly time. Nights are told by the wall
 * clock and not by elapsed hours, so an hour that is skipped or repeated still makes one night.
 */
function nightAt(time: Date, { timeZone, nightlyAt }: SiteSchedule): string {
  const [hours, minutes] = nightlyAt.split(':').map(Number);
  return isoDay(Math.floor((wallTime(time.getTime(), timeZone) - hours * HOUR - minutes * MINUTE) / DAY));
}

/** The night whose run should have begun by now. One run makes up for any number of missed nights. */
export function dueNight(site: SiteSchedule, now: Date): string | undefined {
  const night = nightAt(now, site);
  return night > nightAt(site.addedAt, site) ? night : undefined;
}
