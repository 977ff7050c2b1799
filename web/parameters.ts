// The dashboard's pages and the API read the same parameters.
import { type ExploreQuery, MAX_CHOSEN } from '../contract/explore.js';
import { type Behaviour, BEHAVIOURS, FILTER_NAMES, type VisitFilter } from '../contract/filter.js';
import { toPublicPage } from '../contract/page/index.js';
import { splitPatterns } from '../contract/page/patterns.js';
import type { LinkChange } from '../contract/report/index.js';
import type { Site } from '../contract/site/index.js';
import { UserError } from '../support/errors.js';
import { DAY } from '../support/time.js';
import { isoDay } from '../support/zones.js';
import { field, fields } from './http.js';

export const MAX_ROWS = 10_000;
const MAX_SECTIONS = 50;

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

/** Pages go by the names that the report gives them, or by their full addresses. */
function visitFilter(site: Site, query: unknown): VisitFilter {
  const named = (text: string): string => (/^https?:\/\//.test(text) ? pageOf(site, text) : text);
  const filter: VisitFilter = {};
  for (const name of FILTER_NAMES) if (field(query, name)) filter[name] = field(query, name);
  for (const name of ['entry', 'exit', 'saw'] as const) filter[name] &&= named(filter[name]);
  for (const day of [filter.from, filter.to])
    if (day && !(Date.parse(day) % DAY === 0 && isoDay(Date.parse(day) / DAY) === day))
      throw new UserError(`"${day}" is no date; write one like 2026-12-31.`);
  if (!field(query, 'did')) return filter;
  const did = oneOf(query, 'did', Object.keys(BEHAVIOURS) as Behaviour[]);
  const [at, [fewest, most]] = [fields(query, 'at').map(named), BEHAVIOURS[did]];
  if (at.length < fewest || at.length > most)
    throw new UserError(
      `With did=${did}, give "at" ${fewest === most ? fewest : `${fewest} to ${most}`} times.`,
    );
  return { ...filter, did, at };
}

export function exploreQuery(site: Site, query: unknown): ExploreQuery {
  const sections = [...new Set(fields(query, 'fold').flatMap((text) => splitPatterns(text.trim())))].filter(
    Boolean,
  );
  if (sections.length > MAX_SECTIONS || sections.some((pattern) => !pattern.startsWith('/')))
    throw new UserError(`Give up to ${MAX_SECTIONS} sections, each written like /blog/*.`);
  const trail = fields(query, 'page');
  if (trail.length > MAX_CHOSEN) throw new UserError(`A trail may have up to ${MAX_CHOSEN} pages.`);
  const filter = visitFilter(site, query);
  const named = new Set([...sections, ...(filter.at ?? []), filter.saw, filter.entry, filter.exit]);
  return {
    run: field(query, 'run') || undefined,
    filter,
    chosen: trail.map((page) => (named.has(page) ? page : pageOf(site, page))),
    direction: oneOf(query, 'direction', ['forward', 'backward']),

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
  search,
  run,
  filter: { at = [], ...filter },
}: ExploreQuery): URLSearchParams {
  const parameters = new URLSearchParams(chosen.map((page): [string, string] => ['page', page]));
  if (direction !== 'forward') parameters.append('direction', direction);
  for (const [name, value] of Object.entries({ run, ...filter, search }))
    if (value) parameters.append(name, value);
  for (const place of at) parameters.append('at', place);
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
