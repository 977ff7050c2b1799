const ENGLISH_MONTHS =
  'january february march april may june july august september october november december';
let foreignMonths: string[][] | undefined;

/** From 1 to 12 by a name or its start, or NaN. */
export function monthOf(word: string): number {
  const findIn = (names: string[]) => names.findIndex((name) => word.length > 2 && name.startsWith(word)) + 1;
  const english = findIn(ENGLISH_MONTHS.split(' '));
  if (english) return english;
  foreignMonths ??= ['es', 'de', 'fr', 'pt', 'it', 'nl'].map((language) => {
    const names = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month) => names.format(Date.UTC(2000, month)).toLowerCase());
  });
  return foreignMonths.map(findIn).find(Boolean) ?? NaN;
}

/** In UTC, or NaN where there is no such day. */
export function midnightOf(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year < 70 ? year + 2000 : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : NaN;
}
