import { type PageRules, toPublicPage } from '../../contract/page/index.js';
import type { PageContent } from '../../contract/snapshot.js';
import { UserError } from '../../support/errors.js';
import { listInputs } from './inputs.js';
import { excerpt, readLines } from './lines.js';
import { hostOf, siteOf, toLocation } from './locations.js';
import { completeUrl } from './tables/rows.js';

const MAX_LINE_MEGABYTES = 32;
const SHAPE =
  'give one JSON object a line, such as {"url": "/a", "title": "A", "text": "…", "links": ["/b"]}';

type Entry = PageContent;

function isText(value: unknown): value is string | number | null | undefined {
  return value === undefined || value === null || typeof value === 'string' || typeof value === 'number';
}

/** An entry as the file spells it, or what is wrong with it. */
function toEntry(value: unknown): Entry | string {
  if (typeof value !== 'object' || !value || Array.isArray(value)) return 'is not a JSON object';
  const fields = new Map<string, unknown>(
    Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field]),
  );
  const [url, title, text, links, language] = ['url', 'title', 'text', 'links', 'language'].map((key) =>
    fields.get(key),
  );
  if (typeof url !== 'string' || !url.trim()) return 'has no "url"';
  if (!isText(title) || !isText(text)) return 'has a "title" or "text" that is not text';
  const entry: Entry = { url: completeUrl(url.trim()), title: String(title ?? ''), text: String(text ?? '') };
  if (Array.isArray(links) && links.every((link) => typeof link === 'string')) entry.links = links;
  else if (links !== undefined && links !== null) return 'has "links" that are not a list of addresses';
  if (typeof language === 'string' && language) entry.language = language;
  if (fields.get('isshell') === true) entry.isShell = true;
  if (fields.get('hasmorelinks') === true) entry.hasMoreLinks = true;
  return entry;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function readEntries(path: string, encoding?: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const input of await listInputs([path])) {
    let lineNumber = 0;
    for await (const lines of readLines(input, { encoding, maxLineMegabytes: MAX_LINE_MEGABYTES })) {
      for (const line of lines) {
        lineNumber++;
        // An array with an entry on each line, or all on one, reads as well as JSON Lines.
        const json = line.trim().replace(/^[[\]]$/, '');
        if (!json) continue;
        const value = parseJson(json.endsWith(',') ? json.slice(0, -1) : json);
        for (const entry of (Array.isArray(value) ? value : [value]).map(toEntry)) {
          if (typeof entry === 'string') {
            throw new UserError(
              `Line ${lineNumber} of ${input.name}, ${excerpt(line, 60)}, ${entry}; ${SHAPE}.`,
            );
          }
          entries.push(entry);
        }
      }
    }
  }
  if (entries.length === 0) throw new UserError(`${path} holds no pages; ${SHAPE}.`);
  return entries;
}

/** Reads JSON Lines of `{url, title, text, links?}`. Of two entries for one page, the later counts. */
export async function readPages(path: string, rules: PageRules, encoding?: string): Promise<PageContent[]> {
  const entries = await readEntries(path, encoding);
  const siteOfUrl = (url: string) => siteOf(hostOf(toLocation(url) ?? '/'));
  const ownSites = new Set(['', ...[...rules.origins, ...entries.map(({ url }) => url)].map(siteOfUrl)]);
  const names = new Map<string, string | undefined>();
  const nameOf = (url: string) => {
    let name = names.get(url);
    if (name === undefined)
      names.set(url, (name = ownSites.has(siteOfUrl(url)) ? toPublicPage(url, rules) : undefined));
    return name;
  };
  const pages = new Map<string, PageContent>();
  for (const entry of entries) {
    const url = nameOf(entry.url);
    if (url === undefined) continue;
    const isPath = entry.url.startsWith('/');
    const base = isPath ? `http://site.invalid${entry.url}` : entry.url;
    const resolved = (link: string) =>
      isPath && link[0] === '/' && link[1] !== '/'
        ? link
        : URL.parse(link, base)?.href.replace(/^http:\/\/site\.invalid/, '');
    const links = entry.links
      ?.map((link) => nameOf(resolved(link) ?? 'invalid:'))
      .filter((link) => link !== undefined);
    pages.set(url, { ...entry, url, ...(links && { links }) });
  }
  return [...pages.values()];
}
