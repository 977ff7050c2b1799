// The dashboard's pages and the API read the same parameters.
import { type ExploreQuery, MAX_CHOSEN } from '../contract/explore.js';
import { toPublicPage } from '../contract/page/index.js';
import { splitPatterns } from '../contract/page/patterns.js';
import type { LinkChange } from '../contract/report/index.js';
import type { Site } from '../contract/site/index.js';
import { UserError } from '../support/errors.js';
import { filterParameters, oneOf, pageOf, visitFilter } from './filter-parameters.js';
import { field, fields } from './http.js';

export { pageOf };

export const MAX_ROWS = 10_000;
const MAX_SECTIONS = 50;

export function wholeNumberIn(name: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UserError(`"${name}" must be a whole number from ${min} to ${max}.`);
}

/** People write a section as a folder, with or without its slashes, or paste its address. */
function sectionOf(text: string): string {
  const path = text.replace(/^https?:\/\/[^/]*/, '').replace(/^(?![/*])/, '/');
  return path.includes('*') ? path : `${path.replace(/\/$/, '')}/*`;
}

/** A pasted address, with or without its scheme, is looked for as the page that it shows. */
function searchOf(site: Site, text: string): string {
  const address = site.origins.some((origin) => text.startsWith(`${new URL(origin).host}/`))
    ? `https://${text}`
    : text;
  // An imported history may come from a host that the site no longer has.
  const onSite = address.replace(/^https?:\/\/[^/?#]+/, site.origins[0]);
  return (
    (/^https?:\/\//.test(address) && (toPublicPage(address, site) || toPublicPage(onSite, site))) || text
  );
}

export function exploreQuery(site: Site, query: unknown): ExploreQuery {
  const folds = fields(query, 'fold')
    .flatMap((text) => splitPatterns(text.trim()))
    .filter(Boolean);
  const sections = [...new Set(folds.map(sectionOf))];
  if (sections.length > MAX_SECTIONS)
    throw new UserError(`Give up to ${MAX_SECTIONS} sections, each written like /blog/*.`);
  const trail = fields(query, 'page');
  if (trail.length > MAX_CHOSEN) throw new UserError(`A trail may have up to ${MAX_CHOSEN} pages.`);
  // Here `page` is the trail, and `saw` picks the visits of a page.
  const { page: _, ...filter } = visitFilter(site, query);
  const named = new Set([
    ...sections,
    ...(filter.at ?? []),
    filter.saw,
    filter.section,
    filter.entry,
    filter.exit,
  ]);
  return {
    run: field(query, 'run') || undefined,
    filter,
    chosen: trail.map((page) => (named.has(page) || page.includes('*') ? page : pageOf(site, page))),
    direction: oneOf(query, 'direction', ['forward', 'backward']),
    search: searchOf(site, field(query, 'search').trim()) || undefined,
    sections,
    rows: fields(query, 'rows').map((text) => wholeNumberIn('rows', text, 0, MAX_ROWS)),
  };
}

/** The inverse of `exploreQuery`. */
export function exploreParameters({
  chosen,
  sections,
  rows,
  direction,
  search,
  run,
  filter: { page: seen, ...filter },
}: ExploreQuery): URLSearchParams {
  const parameters = new URLSearchParams(chosen.map((page): [string, string] => ['page', page]));
  if (direction !== 'forward') parameters.append('direction', direction);
  if (run) parameters.append('run', run);
  for (const [name, value] of filterParameters({ ...filter, saw: filter.saw ?? seen }))
    parameters.append(name, value);
  if (search) parameters.append('search', search);
  for (const pattern of sections) parameters.append('fold', pattern);
  for (const count of rows) parameters.append('rows', `${count ?? 0}`);
  return parameters;
}

export function linkChange(site: Site, query: unknown): LinkChange {
  return {
    change: oneOf(query, 'change', ['add', 'remove']),
    from: pageOf(site, field(query, 'from')),
    to: pageOf(site, field(query, 'to')),
  };
}
