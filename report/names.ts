import { toUrl } from '../contract/page/index.js';
import { isRedacted } from '../contract/page/redact.js';
import { isUnsafePage } from '../contract/page/unsafe.js';

const LONGEST_NAME = 90;
const TITLE_SEPARATOR = /( [|–—·•»-] | :: )/;

export function clipped(text: string): string {
  if (text.length <= LONGEST_NAME) return text;
  return `${text.slice(0, LONGEST_NAME - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

function countsOf(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** Takes off the site's own name, where most titles begin or end with it. */
function withoutSiteName(titles: string[]): string[] {
  const split = titles.map((title) => title.split(TITLE_SEPARATOR));
  const commonAt = (end: 0 | -1): string | undefined =>
    [...countsOf(split.flatMap((parts) => (parts.length > 1 ? (parts.at(end) ?? []) : [])))].find(
      ([, times]) => times > Math.max(2, titles.length / 2),
    )?.[0];
  const [prefix, suffix] = [commonAt(0), commonAt(-1)];
  return split.map((parts) => {
    if (parts.length > 1 && parts.at(-1) === suffix) return parts.slice(0, -2).join('');
    return (parts.length > 1 && parts[0] === prefix ? parts.slice(2) : parts).join('');
  });
}

/** Names a page by its title. One that has none, or shares it with other pages, needs its path. */
export function pageNamer(titles: Record<string, string>): (page: string) => string {
  const pages = Object.keys(titles);
  const names = withoutSiteName(pages.map((page) => titles[page].replace(/\s+/g, ' ').trim())).map(clipped);
  const times = countsOf(names);
  const nameOfPage = new Map(pages.map((page, index) => [page, names[index]]));
  return (page) => {
    const name = nameOfPage.get(page);
    if (name && times.get(name) === 1) return name;
    if (page === '/') return 'Home page';
    return name && times.get(name) !== pages.length ? `${name} (${clipped(page)})` : clipped(page);
  };
}

/** A page's real address. A section has none, and a page that may act when opened gets none. */
export function addressOnSite(page: string, origins: string[]): string | undefined {
  return page.includes('*') || isUnsafePage(page) || isRedacted(page)
    ? undefined
    : toUrl(page, { origins, keepParameters: [] });
}
