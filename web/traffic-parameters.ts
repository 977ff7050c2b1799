import type { Site } from '../contract/site/index.js';
import { DIMENSIONS, type TrafficQuery } from '../contract/traffic.js';
import { oneOf, visitFilter } from './filter-parameters.js';
import { field, fields } from './http.js';
import { wholeNumberIn } from './parameters.js';

/** `by` may be repeated, and `search` and `limit` then hold for each table. */
export function trafficQuery(site: Site, query: unknown): TrafficQuery {
  const search = field(query, 'search').trim() || undefined;
  const limit = field(query, 'limit') ? wholeNumberIn('limit', field(query, 'limit'), 0, 1e9) : undefined;
  return {
    filter: visitFilter(site, query),
    tables: [...new Set(fields(query, 'by'))]
      .filter(Boolean)
      .map((by) => ({ by: oneOf({ by }, 'by', DIMENSIONS), search, limit })),
    series: field(query, 'series') ? oneOf(query, 'series', ['day', 'hour'] as const) : undefined,
  };
}
