export interface PageRules {
  /** The site's origins. With none, as in file mode, every host is the site's own. */
  origins: readonly string[];
  /** Query parameters that tell pages apart, on top of the common ones. */
  keepParameters: readonly string[];
}

export const DEFAULT_PAGE_RULES: PageRules = { origins: [], keepParameters: [] };

function decode(path: string): string {
  try {
    return decodeURI(path.replaceAll('%25', '%2525'));
  } catch {
    return path;
  }
}

/** Names the page that a URL or path shows, or gives undefined if it is none of the site's. */
export function toPage(url: string, rules: PageRules = DEFAULT_PAGE_RULES): string | undefined {
  const parsed = URL.parse(url, rules.origins[0] ?? 'http://site.invalid');
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return undefined;
  if (rules.origins.length > 0 && !rules.origins.includes(parsed.origin)) return undefined;
  return decode(parsed.pathname).replace(/\/(index\.html?)?$/, '') || '/';
}

/** An address at which a page can be opened, or undefined where the site's origin is unknown. */
export function toUrl(page: string, rules: PageRules): string | undefined {
  return URL.parse(page, rules.origins[0])?.href;
}
