// The patterns that could name a page's section.

const MOST_FOLDERS = 5;
const LANGUAGE = /^(?:\/#!?)?\/[a-z]{2}(?:[-_][a-z]{2})?\/\*$/i;
const YEAR = /^20\d\d$/;
/** A number or a stand-in names one thing, and a star would be read as any. */
const NO_NAME = /^[\d-]*$|^:|\*/;
const FILE = /\.[a-z]\w{1,4}$/i;
/** As in `/product-123.html`. */
const NUMBERED = /^([a-z]+[-_])\d+(?:\.\w+)?$/i;
/** These parameters tell versions of a page apart, and not kinds of page. */
const VERSION = /^(?:lang\w*|locale|hl)=|^(?:paged?|pg|start|offset)=\d+$/i;
const WORDS = /=[a-z][a-z_/.-]*$/i;

export const isLanguageFolder = (pattern: string): boolean => LANGUAGE.test(pattern);

/** Adds the folders of a path, and tells whether each had a name. Its last segment may be a folder's own page. */
function addFolders(patterns: string[], base: string, path: string): boolean {
  const segments = path.split('/').filter(Boolean);
  let folder = `${base}/`;
  for (const [depth, segment] of segments.entries()) {
    const isAtTop = depth === 0 || isLanguageFolder(`${folder}*`);
    if (isAtTop && YEAR.test(segment)) patterns.push(`${folder}20*/*/*`);
    if (NO_NAME.test(segment) || depth === MOST_FOLDERS) return false;
    const isLast = depth === segments.length - 1;
    const stem = isAtTop && isLast && NUMBERED.exec(segment)?.[1];
    if (stem) patterns.push(`${folder}${stem}*`);
    else if (!isLast || !FILE.test(segment)) patterns.push(`${(folder += `${segment}/`)}*`);
  }
  return true;
}

/** Of `?route=product&id=5`, it is the parameter with a word for its value that tells the kind of page. */
function addParameter(patterns: string[], path: string, query: string): void {
  const pairs = query.split('&').filter((pair) => /^[^*=]+=[^*]+$/.test(pair) && !VERSION.test(pair));
  const pair = pairs.find((one) => WORDS.test(one)) ?? pairs.at(0);
  if (pair) patterns.push(`${path}?${pair.slice(0, pair.indexOf('='))}=*`, `${path}?${pair}`);
}

/** Widest first: `/shop/*` and then `/shop/item?id=*`. Patterns know no hosts, so a second host makes no difference. */
export function enclosingPatterns(page: string): string[] {
  const [, path, query, mark, route, routeQuery] =
    /^(?:\/\/[^/]+)?([^?#]*)(?:\?([^#]*))?(?:(#!?)([^?]*)(?:\?(.*))?)?$/s.exec(page)!;
  const patterns: string[] = [];
  if (!path.startsWith('/') || !addFolders(patterns, '', path)) return patterns;
  if (route?.startsWith('/')) {
    if (addFolders(patterns, path + mark, route) && routeQuery)
      addParameter(patterns, path + mark + route, routeQuery);
  } else if (query) addParameter(patterns, path, query);
  return patterns;
}
