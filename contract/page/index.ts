import { memoize } from '../../support/memo.js';
import { COMMON_PARAMETERS, NAMELESS } from '../beacon.js';
import { LIMITS } from '../limits.js';
import { withoutDoubtful, withoutSecrets } from './redact.js';

export { isRedacted } from './redact.js';

/** Answers are remembered for each rules object, so reuse one and never change it. */
export interface PageRules {
  /** The site's origins. With none, as in file mode, every host is the site's own. */
  origins: readonly string[];
  /**
   * Query parameters that tell pages apart. `sku` counts on every path, on top of the common ones.
   * `/plant.aspx?ix` counts on that path alone, in place of the common ones.
   */ keepParameters: readonly string[];
}

export const DEFAULT_PAGE_RULES: PageRules = { origins: [], keepParameters: [] };

const ANY_ORIGIN = 'http://site.invalid';
const ESCAPED_CHARACTER =
  /%[0-7][\dA-F]|%[CD][\dA-F]%[89AB][\dA-F]|%E[\dA-F](?:%[89AB][\dA-F]){2}|%F[0-4](?:%[89AB][\dA-F]){3}/g;
/** These stay escaped: decoded, they would change the address's structure or disguise it. */
const UNSAFE_IN_PATH = /[%/?#\\\p{Cc}\u2028-\u202e\u2066-\u2069\ufeff]/u;
const UNSAFE_IN_QUERY = /[%&+#\p{Cc}\u2028-\u202e\u2066-\u2069\ufeff]/u;
const SESSION_IN_PATH = /;(?:\w*sess\w*|sid)=[^/;]*|\/\((?:[A-Z]\([\w-]+\))+\)(?=\/)/gi;
const INDEX_FILE = /\/index\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi)$/i;
const HASH_ROUTE = /^#(!?)(\/[^?#]*)(\?[^#]*)?/;

/** Decodes what can be decoded, so that one broken escape does not spoil the rest. */
function decode(text: string, unsafe: RegExp): string {
  if (!text.includes('%')) return text;
  return text
    .replace(/%([\da-f]{2})?/gi, (escape, hex?: string) => (hex ? escape.toUpperCase() : '%25'))
    .replace(ESCAPED_CHARACTER, (escape) => {
      try {
        const character = decodeURIComponent(escape);
        return unsafe.test(character) ? escape : character;
      } catch {
        return escape;
      }
    })
    .replace(/%25(?![\da-f]{2})/gi, '%')
    .normalize();
}

const foldPath = (path: string) => path.replace(INDEX_FILE, '').replace(/\/$/, '') || '/';

/** Why a query parameter is part of the name of a page on this path, if it is. */
export function keptAs(name: string, path: string, rules: PageRules): 'listed' | 'common' | undefined {
  let hasOwnList = false;
  for (const entry of rules.keepParameters) {
    const mark = entry.lastIndexOf('?');
    if (mark >= 0 && foldPath(entry.slice(0, mark)).toLowerCase() !== foldPath(path).toLowerCase()) continue;
    if (entry.slice(mark + 1).toLowerCase() === name.toLowerCase()) return 'listed';
    hasOwnList ||= mark >= 0;
  }
  return !hasOwnList && COMMON_PARAMETERS.test(name) ? 'common' : undefined;
}

function spellQuery(search: string, path: string, rules: PageRules): string {
  const pairs = new Set<string>();
  for (const pair of search.slice(1).split('&')) {
    const [name, ...rest] = decode(pair.replaceAll('+', ' '), UNSAFE_IN_QUERY).split('=');
    const value = rest.join('=');
    const kept = name && keptAs(name, path, rules);
    if (kept && value) pairs.add(`${name}=${value}`);
    else if (kept === 'listed' || (name && rest.length === 0 && keptAs(NAMELESS, path, rules)))
      pairs.add(name);
  }
  return pairs.size > 0 ? `?${[...pairs].sort().join('&')}` : '';
}

function spellPathAndQuery(pathname: string, search: string, rules: PageRules): string {
  const decoded = decode(pathname, UNSAFE_IN_PATH).replace(SESSION_IN_PATH, '').replace(/\/\/+/g, '/');
  const path = withoutSecrets(decoded.replace(/\/$/, '')) || '/';
  const query = search && spellQuery(search, path, rules);
  return query ? withoutSecrets(path + query) : foldPath(path);
}

/** The scheme and `www.` make no other site. */
function hostOf(origin: string): string {
  return origin.replace(/^https?:\/\/(www\.)?/, '');
}

/** Whether an origin, such as a request's `Origin` header, is one of the site's. */
export function isOwnOrigin(origin: string, { origins }: PageRules): boolean {
  return origins.includes(origin) || origins.some((own) => hostOf(own) === hostOf(origin));
}

function spell(url: string, rules: PageRules): string | undefined {
  const [home] = rules.origins;
  const namesHost = /^\/\/[\w-]+[.:][\w.:-]+\//.test(url);
  // In a log, `//a/b` is a path with a doubled slash.
  const parsed = URL.parse(home || namesHost ? url : url.replace(/^\/\/+/, '/'), home ?? ANY_ORIGIN);
  if (!parsed || (parsed.protocol !== 'https:' && parsed.protocol !== 'http:')) return undefined;
  if (home && !isOwnOrigin(parsed.origin, rules)) return undefined;
  const host = hostOf(parsed.origin);
  const prefix = (home ? host !== hostOf(home) : namesHost) ? `//${host}` : '';
  let page = prefix + spellPathAndQuery(parsed.pathname, parsed.search, rules);
  const [, bang, routePath, routeSearch = ''] = HASH_ROUTE.exec(parsed.hash) ?? [];
  const route = routePath ? spellPathAndQuery(routePath, routeSearch, rules) : '/';
  if (route !== '/') page += `#${bang}${route}`;
  // A URL parser would trim a final space.
  return page.replace(/ $/, '%20');
}

const remembered = memoize((url, rules: PageRules) => {
  // One step can uncover work for another, as in `/index.html/`, so spell until nothing changes.
  for (let text = url, round = 0; round < 8; round++) {
    const page = spell(text, rules);
    if (page === undefined || page.length > LIMITS.pageLength) break;
    if (page === text) return page;
    text = page;
  }
  return null;
}, 3_000_000);

/**
 * Names the page that a URL or path shows, or gives undefined if it is none of the site's. Pages on the
 * site's first host are paths, and those on its others are `//host/path`. The name holds no certain secret,
 * but may hold a doubtful one, so it is for pages that are known to be public.
 */
export function toPublicPage(url: string, rules: PageRules = DEFAULT_PAGE_RULES): string | undefined {
  return url.length > LIMITS.urlLength ? undefined : (remembered(url, rules) ?? undefined);
}

/** A page's name, with `:token` for each part that may be a secret. */
export const hideDoubtful = memoize((page, rules: PageRules) => {
  const [, host, address] = /^(\/\/[^/]+)?(.*)$/s.exec(page)!;
  // The owner knows that a listed parameter names pages, however random its values look.
  const isListed = (name: string) => keptAs(name, address.replace(/[?#].*/s, ''), rules) === 'listed';
  const hidden = (host ?? '') + withoutDoubtful(address, isListed);
  // A mark can change how the characters beside it are spelled.
  return hidden === page ? page : (toPublicPage(hidden, rules) ?? hidden);
}, 3_000_000);

/** The same name for a page that nobody has vouched for. */
export function toPage(url: string, rules: PageRules = DEFAULT_PAGE_RULES): string | undefined {
  const page = toPublicPage(url, rules);
  return page && hideDoubtful(page, rules);
}

/** The name under which a URL is among some known pages, or else the name that it would have. */
export function toKnownPage(
  url: string,
  rules: PageRules,
  isKnown: (page: string) => boolean,
): string | undefined {
  if (isKnown(url)) return url;
  const page = toPublicPage(url, rules);
  return page && (isKnown(page) ? page : hideDoubtful(page, rules));
}

/** An address at which a page can be opened, or undefined where the site's origin is unknown. */
export function toUrl(page: string, rules: PageRules): string | undefined {
  const [, host, path] = /^(?:\/\/([^/]+))?(\/.*)$/s.exec(page) ?? [];
  const origin = host ? rules.origins.find((own) => hostOf(own) === host) : rules.origins[0];
  return origin && path ? URL.parse(origin + path)?.href : undefined;
}
