// The API's traffic as text. A whole table may have 100,000 rows, so it is written on the analyst's thread.
import type { TrafficAnswer } from '../../contract/traffic.js';
import { CELL, type DataTable, flatten, toCsv } from '../../report/data-table.js';
import { UserError } from '../../support/errors.js';

const FIGURES = {
  visits: CELL,
  views: CELL,
  onePageShare: CELL,
  engagedSeconds: CELL,
  conversions: CELL,
  value: CELL,
};

/** The one table or series that was asked for, or else the totals. */
function onlyTable(answer: TrafficAnswer): DataTable {
  const { tables, series } = answer;
  if (tables.length > (series ? 0 : 1))
    throw new UserError('A CSV file holds one table; give "by" once, or "series" alone.');
  if (series) return flatten(series, { name: CELL, ...FIGURES });
  if (tables.length === 0) return flatten([answer], { from: CELL, to: CELL, ...FIGURES });
  return flatten(tables[0].rows, { name: CELL, ...FIGURES, title: CELL });
}

export function trafficText(answer: TrafficAnswer, format: 'json' | 'csv'): string {
  if (format === 'csv') return toCsv(onlyTable(answer));
  const { tables, ...rest } = answer;
  // A lone table is not sent twice.
  return JSON.stringify({
    ...rest,
    rows: [],
    rowCount: 0,
    ...tables.at(0),
    ...(tables.length > 1 && { tables }),
  });
}
