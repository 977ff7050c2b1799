import type { Gap, Report } from '../contract/report/index.js';
import { DAY, HOUR } from '../support/time.js';
import { clockAt, dayAt, isoDay, startOfDay } from '../support/zones.js';
import { count, date, dateRange, listOf, plural, roughly } from './format.js';

// What is not known of the traffic, in words, for the page and the mail alike.

const GAPS_NAMED = 3;
/** A gap that ended longer before the records do is no news, unless such gaps make up this share of the time. */
const RECENT = 7 * DAY;
const MUCH_OF_THE_TIME = 0.2;

type Dated = Pick<Report, 'data' | 'site' | 'createdAt'>;

const lengthOf = ({ from, to }: Pick<Gap, 'from' | 'to'>): number => Date.parse(to) - Date.parse(from);

const moment = (time: string, timeZone: string): string =>
  `${date(time, 'day', timeZone)} at ${clockAt(Date.parse(time), timeZone)}`;
const justBefore = (time: string): string => new Date(Date.parse(time) - 1).toISOString();

function duration(length: number): string {
  return length < 2 * DAY
    ? plural(Math.round(length / HOUR), 'hour')
    : plural(Math.floor(length / DAY), 'day');
}

function gapName(gap: Gap, timeZone: string): string {
  const [from, to] = [gap.from, gap.to].map((time) => clockAt(Date.parse(time), timeZone));
  const days = dateRange(gap.from, justBefore(gap.to), timeZone);
  return from === '00:00' && to === '00:00' ? `on ${days}` : `for ${duration(lengthOf(gap))} on ${days}`;
}

/** Set where a tracked site has gone quiet for longer than it ever would. A report leads with it. */
function silenceNotice({ data: { known, to, dropped }, site, createdAt }: Dated): string | undefined {
  if (!known?.isSilent || !to) return undefined;
  const { usual } = known.gaps[known.gaps.length - 1];
  // A few visits after a long silence are set aside as misdated.
  const visits = dropped['stray-date'] ? 'Hardly any visits have' : 'No visit has';
  return (
    `${visits} been recorded for ${duration(lengthOf({ from: to, to: createdAt }))}, since ${moment(to, site.timeZone)}. ` +
    `The site would usually have had about ${roughly(usual)}. Check that it is up and still has the tracker’s tag.`
  );
}

function ageNotice({ data: { known, to }, site, createdAt }: Dated): string | undefined {
  if (!known || !to || lengthOf({ from: known.until, to: createdAt }) < DAY) return undefined;
  const end = date(to, 'medium', site.timeZone);
  return `The records end on ${end}, and nothing is known of the time since. Any forecast is for the days that followed them.`;
}

function gapNotice({ data: { known }, site }: Dated): string | undefined {
  if (!known) return undefined;
  const gaps = known.isSilent ? known.gaps.slice(0, -1) : known.gaps;
  const missing = gaps.reduce((days, gap) => days + lengthOf(gap) / DAY, 0);
  const isMuch = missing > MUCH_OF_THE_TIME * (known.days + missing);
  const told = gaps.filter(({ to }) => isMuch || lengthOf({ from: to, to: known.until }) < RECENT);
  if (told.length === 0) return undefined;
  const leftOut = 'left out of the charts, the comparisons and the forecasts.';
  if (told.length > GAPS_NAMED)
    return `The records cover about ${count(known.days)} of ${plural(known.days + missing, 'day')}, with ${count(gaps.length)} gaps. Days with a gap are ${leftOut}`;
  const usual = told.reduce((visits, gap) => visits + gap.usual, 0);
  return (
    `No visit was recorded ${listOf(
      told.map((gap) => gapName(gap, site.timeZone)),
      'disjunction',
    )}, when about ${roughly(usual)} would be usual. ` + `Days with such a gap are ${leftOut}`
  );
}

/** What a reader must know before any figure, the most pressing first. */
export function coverageNotices(report: Dated): string[] {
  return [silenceNotice, ageNotice, gapNotice].flatMap((notice) => notice(report) ?? []);
}

/**
 * What to call the day and the week of a forecast that begins at `from`. Each can follow a figure,
 * as in "About 300 views in the next day" or "About 300 views on Tue 3 Mar".
 */
export function forecastLabels(
  { data, site, createdAt }: Dated,
  from: string,
): { day: string; week: string } {
  const { timeZone } = site;
  if (lengthOf({ from, to: createdAt }) < HOUR) {
    const proviso = data.known?.isSilent ? ', if visits resume' : '';
    return { day: `in the next day${proviso}`, week: `in the next week${proviso}` };
  }
  const day = dayAt(Date.parse(from), timeZone);
  const isThisYear =
    date(from, 'medium', timeZone).slice(-4) === date(createdAt, 'medium', timeZone).slice(-4);
  const name = date(isoDay(day), isThisYear ? 'day' : 'medium');
  if (startOfDay(day, timeZone) === Date.parse(from))
    return { day: `on ${name}`, week: `in the week from ${name}` };
  const start = `${clockAt(Date.parse(from), timeZone)} on ${name}`;
  return { day: `in the day from ${start}`, week: `in the week from ${start}` };
}
