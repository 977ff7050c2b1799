// The dashboard's pages and the API read the same parameters.
import { type ExploreQuery, MAX_CHOSEN } from '../contract/explore.js';
import { toPublicPage } from '../contract/page/index.js';
import type { LinkChange } from '../contract/report/index.js';
import type { Site } from '../contract/site/index.js';
import { UserError } from '../support/errors.js';
import { field, fields } from './http.js';

export const MAX_ROWS = 10_000;
const MAX_SECTIONS = 20;

export function wholeNumberIn(name: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UserError(`"${name}" must be a whole number from ${min} to ${max}.`);
}

function oneOf<Choice extends string>(query: unknown, name: string, choices: Choice[]): Choice {
  const choice = choices.find((text) => text === (field(query, name) || choices[0]));
  if (choice) return choice;
  throw new UserError(`"${name}" must be ${choices.join(' or ')}.`);
}

export function pageOf(site: Site, text: string): string {
  const page = text.trim() && toPublicPage(text.trim(), site);
  if (page) return page;
  throw new UserError(`"${text}" is not a page of this site; give a path such as /pricing.`);
}

export function exploreQuery(site: Site, query: unknown): ExploreQuery {
  const sections = [...new Set(fields(query, 'fold').flatMap((text) => text.split(/[\s,]+/)))].filter(
    Boolean,
  );
  if (sections.length > MAX_SECTIONS || sections.some((pattern) => !/^\/.*\*/.test(pattern)))
    throw new UserError(`Give up to ${MAX_SECTIONS} sections, each written like /blog/*.`);
  const trail = fields(query, 'page');
  if (trail.length > MAX_CHOSEN) throw new UserError(`A trail may have up to ${MAX_CHOSEN} pages.`);
  return {
    chosen: trail.map((page) => (sections.includes(page) ? page : pageOf(site, page))),
    direction: oneOf(query, 'direction', ['forward', 'backward']),
    group: field(query, 'group') || undefined,
    source: field(query, 'source') || undefined,
    device: field(query, 'device') || undefined,
    search: field(query, 'search').trim() || undefined,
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
  ...filters
}: ExploreQuery): URLSearchParams {
  const parameters = new URLSearchParams(chosen.map((page): [string, string] => ['page', page]));
  if (direction !== 'forward') parameters.append('direction', direction);
  for (const [name, value] of Object.entries(filters)) if (value) parameters.append(name, value);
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
