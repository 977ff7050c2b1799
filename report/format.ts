const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const rough = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = (value: number): string => whole.format(value);
export const compact = (value: number): string => short.format(value);
export const listOf = (items: string[], type: Intl.ListFormatType = 'conjunction'): string =>
  new Intl.ListFormat('en-GB', { type }).format(items);
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** An estimate, with no more digits than it deserves. */
export const roughly = (value: number): string => rough.format(Math.round(value));

export function plural(value: number, noun: string, format = count): string {
  return `${format(value)} ${noun}${Math.round(value) === 1 ? '' : 's'}`;
}

/** How to state weekly figures of about this size. On a quiet site they would round to nothing. */
export function paceFor(weekly: number): { per: string; weeks: number } {
  return weekly < 10 ? { per: 'a year', weeks: 52 } : { per: 'a week', weeks: 1 };
}

export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return '<0.1%';
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

export function between({ low, high }: { low: number; high: number }, format = roughly): string {
  const [from, to] = [format(low), format(high)];
  return from === to ? from : `${from.replace('%', '')}–${to}`;
}

const DATE_STYLES = {
  short: { day: 'numeric', month: 'short' },
  medium: { day: 'numeric', month: 'short', year: 'numeric' },
  weekday: { weekday: 'long' },
  day: { weekday: 'short', day: 'numeric', month: 'short' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

const dateFormats = new Map<string, Intl.DateTimeFormat>();

function dateFormat(style: keyof typeof DATE_STYLES, timeZone: string): Intl.DateTimeFormat {
  const key = `${style} ${timeZone}`;
  const format =
    dateFormats.get(key) ?? new Intl.DateTimeFormat('en-GB', { ...DATE_STYLES[style], timeZone });
  dateFormats.set(key, format);
  return format;
}

/** A bare YYYY-MM-DD is in the site's time zone already, so it takes none. */
export function date(time: string, style: keyof typeof DATE_STYLES, timeZone = 'UTC'): string {
  return dateFormat(style, timeZone).format(new Date(time));
}

export function dateRange(from: string, to: string, timeZone: string): string {
  return dateFormat('medium', timeZone).formatRange(new Date(from), new Date(to));
}

/** An estimated change, with a tenth where it is small. */
export function signedEstimate(change: number): string {
  const size = Math.abs(change).toLocaleString('en', {
    maximumSignificantDigits: 2,
    maximumFractionDigits: 1,
    roundingPriority: 'lessPrecision',
  });
  return size === '0' ? size : `${change > 0 ? '+' : '−'}${size}`;
}
