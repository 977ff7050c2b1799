// Traffic, the explorer and funnels read their dates and filters from the same parameters.
import { type Behaviour, BEHAVIOURS, FILTER_NAMES, type VisitFilter } from '../contract/filter.js';
import { toPublicPage } from '../contract/page/index.js';
import type { Site } from '../contract/site/index.js';
import { UserError } from '../support/errors.js';
import { DAY } from '../support/time.js';
import { isoDay } from '../support/zones.js';
import { field, fields } from './http.js';

export function oneOf<Choice extends string>(
  query: unknown,
  name: string,
  choices: readonly Choice[],
): Choice {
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
export function visitFilter(site: Site, query: unknown): VisitFilter {
  const named = (text: string): string => (/^https?:\/\//.test(text) ? pageOf(site, text) : text);
  const filter: VisitFilter = {};
  for (const name of FILTER_NAMES) if (field(query, name)) filter[name] = field(query, name);
  for (const name of ['page', 'entry', 'exit', 'saw'] as const)
    if (filter[name]) filter[name] = named(filter[name]);
  for (const day of [filter.from, filter.to])
    if (
      day &&
      !(
        /^\d{4}-/.test(day) &&
        day < '9999' &&
        Date.parse(day) % DAY === 0 &&
        isoDay(Date.parse(day) / DAY) === day
      )
    )
      throw new UserError(`"${day}" is no date; write one like 2026-12-31.`);
  if (filter.from && filter.to && filter.from > filter.to)
    throw new UserError(`The dates end on ${filter.to}, before they begin; swap "from" and "to".`);
  if (!field(query, 'did')) return filter;
  const did = oneOf(query, 'did', Object.keys(BEHAVIOURS) as Behaviour[]);
  const [at, [fewest, most]] = [fields(query, 'at').map(named), BEHAVIOURS[did]];
  if (at.length < fewest || at.length > most)
    throw new UserError(
      `With did=${did}, give "at" ${fewest === most ? fewest : `${fewest} to ${most}`} times.`,
    );
  return { ...filter, did, at };
}

/** The inverse of `visitFilter`. */
export function filterParameters({ at = [], ...filter }: VisitFilter): URLSearchParams {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(filter)) if (value) parameters.append(name, value);
  for (const place of at) parameters.append('at', place);
  return parameters;
}
