import { UserError } from '../../support/errors.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../support/time.js';
import { offsetAt } from '../../support/zones.js';
import { midnightOf, monthOf } from './calendar.js';
import { excerpt } from './lines.js';

export type DateOrder = 'dmy' | 'mdy';

/** What `TimeReader.read` gives for a date such as 01/02/2024 while the order is unknown. */
export const AMBIGUOUS = -1;

/** Every zone's offset is a multiple of this. */
export const ZONE_STEP = 15 * MINUTE;

export function ambiguousDateError(text: string, lineNumber: number, file: string): UserError {
  return new UserError(
    `The date ${excerpt(text)} on line ${lineNumber} of ${file} is ambiguous, as either the day or the month could come first; add --date-order dmy or --date-order mdy.`,
  );
}

const ISO = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T\d\d:\d\d:\d\d(?:\.\d+)?Z$/;
const NUMBER = /^\d+(?:[.,]\d+)?$|^\d\.\d{9,}e\+?\d+$/i;
/** A count since 1970 to which a spreadsheet has added thousands separators. */
const GROUPED = /^\d{1,3}([,.'\s])\d{3}(?:\1\d{3}){2,}$/;
const COMPACT = /^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:T?([0-2]\d)([0-5]\d)([0-5]\d)?(Z|[+-]\d{4})?)?$/;
const CLOCK =
  /(?:^|[\sT:,_])(\d\d?):([0-5]\d)(?::([0-6]\d(?:[.,]\d+)?))?\s?(?:([ap])\.?\s?m\b\.?)?\s?(Z|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC| \(.*\))?/i;
const FILLER = /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|st|nd|rd|th|at|of|de|[年月日])$/;
const MINUTES_AND_SECONDS = /(?<=\d:)[0-5]\d:[0-5]\d(?![:\d])/;
const LONGEST_TIME = 80;
const LATEST = Date.UTC(2200, 0);
/** Spreadsheets count days from here. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

/** Reads `mm:ss` as milliseconds, or NaN. */
function minutesAndSeconds(text: string, at: number): number {
  return text[at + 2] === ':' ? sixtieths(text, at) * MINUTE + sixtieths(text, at + 3) * SECOND : NaN;
}

function sixtieths(text: string, at: number): number {
  const tens = text.charCodeAt(at) - 48;
  const ones = text.charCodeAt(at + 1) - 48;
  return tens >= 0 && tens < 6 && ones >= 0 && ones < 10 ? tens * 10 + ones : NaN;
}

/** Reads the times of one file, however they are spelled, as milliseconds since 1970 or NaN. */
export class TimeReader {
  private hour = { before: '', after: '', start: NaN };
  private lastDate = '';
  private lastMidnight = NaN;
  private readonly offsets = new Map<number, number>();

  constructor(
    /** Of times that name no zone. */
    private readonly timeZone = 'UTC',
    /** Where not given, the first date that can be read only one way settles it. */
    public dateOrder?: DateOrder,
  ) {}

  read(text: string): number {
    const { before, after, start } = this.hour;
    // Most times differ from the last one only in their minutes and seconds.
    if (
      text.length === before.length + 5 + after.length &&
      text.slice(0, before.length) === before &&
      text.endsWith(after)
    ) {
      const time = start + minutesAndSeconds(text, before.length);
      if (time >= 0) return time;
    }
    if (text.length > LONGEST_TIME) return NaN;
    const time = ISO.test(text) ? Date.parse(text) : this.readSpelling(text);
    if (!(time >= AMBIGUOUS && time < LATEST)) return NaN;
    const at = text.search(MINUTES_AND_SECONDS);
    if (at > 0 && time !== AMBIGUOUS) {
      this.hour = {
        before: text.slice(0, at),
        after: text.slice(at + 5),
        start: time - minutesAndSeconds(text, at),
      };
    }
    return time;
  }

  private readSpelling(text: string): number {
    const clock = CLOCK.exec(text);
    if (!clock) {
      if (COMPACT.test(text)) {
        return this.readSpelling(
          text.replace(
            COMPACT,
            (_, y, m, d, h = '0', min = '00', s = '00', zone = '') =>
              `${y}-${m}-${d} ${h}:${min}:${s}${zone}`,
          ),
        );
      }
      if (GROUPED.test(text)) return this.readNumber(Number(text.replace(/\D/g, '')));
      if (NUMBER.test(text)) return this.readNumber(Number(text.replace(',', '.')));
      const midnight = this.readDate(text);
      return midnight === AMBIGUOUS ? midnight : this.fromLocal(midnight);
    }
    const [whole, hours, minutes, seconds, half, utc, sign, offsetHours, offsetMinutes] = clock;
    const midnight = this.readDate(
      text.slice(0, clock.index) + text.slice(clock.index + whole.length).replace(/^./, ' $&'),
    );
    if (midnight === AMBIGUOUS) return midnight;
    if (+hours > 24) return NaN;
    const hour = half ? (+hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hours;
    const milliseconds = seconds ? Math.floor(Number(seconds.replace(',', '.')) * SECOND + 1e-6) : 0;
    const local = midnight + hour * HOUR + +minutes * MINUTE + milliseconds;
    if (!sign) return utc ? local : this.fromLocal(local);
    return local - (sign === '-' ? -1 : 1) * (+offsetHours * HOUR + +(offsetMinutes ?? 0) * MINUTE);
  }

  /** A spreadsheet's serial day, or seconds, milli-, micro- or nanoseconds since 1970. */
  private readNumber(value: number): number {
    if (value > 30_000 && value < 80_000) {
      return this.fromLocal(SERIAL_EPOCH + Math.round((value * DAY) / SECOND) * SECOND);
    }
    if (value < 1e11) return Math.round(value * SECOND);
    return Math.floor(value / (value < 1e14 ? 1 : value < 1e17 ? 1e3 : 1e6));
  }

  private readDate(text: string): number {
    if (text !== this.lastDate || this.lastMidnight === AMBIGUOUS) {
      this.lastDate = text;
      this.lastMidnight = this.parseDate(text);
    }
    return this.lastMidnight;
  }

  private parseDate(text: string): number {
    const numbers = (/^\d{8}$/.test(text) ? text.match(/^\d{4}|\d\d/g)! : (text.match(/\d+/g) ?? [])).map(
      Number,
    );
    const words = (text.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => !FILLER.test(word));
    const [first, second, third] = numbers;
    if (words.length + numbers.length !== 3 || words.length > 1) return NaN;
    if (words.length === 1) {
      const month = monthOf(words[0]);
      return first > 31 ? midnightOf(first, month, second) : midnightOf(second, month, first);
    }
    if (first > 31) return midnightOf(first, second, third);
    const dmy = midnightOf(third, second, first);
    const mdy = midnightOf(third, first, second);
    if (dmy === mdy || (Number.isNaN(dmy) && Number.isNaN(mdy))) return dmy;
    // Nobody who writes dates with dots puts the month first.
    if (text.includes('.') || Number.isNaN(mdy)) this.dateOrder ??= 'dmy';
    if (Number.isNaN(dmy)) this.dateOrder ??= 'mdy';
    return this.dateOrder ? { dmy, mdy }[this.dateOrder] : AMBIGUOUS;
  }

  /** The moment at which the zone's clocks show what UTC's do at `local`. */
  fromLocal(local: number): number {
    if (this.timeZone === 'UTC' || !(local >= 0 && local < LATEST)) return local;
    return local - this.offsetAt(local - this.offsetAt(local));
  }

  private offsetAt(time: number): number {
    const quarterHour = Math.floor(time / ZONE_STEP);
    let offset = this.offsets.get(quarterHour);
    if (offset === undefined) this.offsets.set(quarterHour, (offset = offsetAt(time, this.timeZone)));
    return offset;
  }
}
