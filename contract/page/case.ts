// The tracker bundles part of this file, so it imports nothing.

/** Only Windows serves these, and it ignores the letter case of paths. */
export const isWindowsPage = (address: string): boolean => /^[^?#]*\.aspx?(?:[/?#]|$)/i.test(address);

/** The same for all spellings of a page. The values of parameters are data, and keep their case. */
export const caselessName = (page: string): string =>
  page.replace(/^[^?]+|[?&][^=&]*=/g, (part) => part.toLowerCase());

/** Gives any spelling of one of these pages the first that is listed, and leaves other pages as they are. */
export function speller(caselessPages: readonly string[]): (page: string) => string {
  const spellings = new Map(caselessPages.toReversed().map((page) => [caselessName(page), page]));
  return spellings.size > 0 ? (page) => spellings.get(caselessName(page)) ?? page : (page) => page;
}
