import type { VisitFilter } from '../../contract/filter.js';
import type { Report } from '../../contract/report/index.js';
import type { Fields } from '../data-table.js';

/** The one source of a card, its CSV and its JSON. */
export interface ReportTable<Row> {
  rowsOf: (report: Report) => Row[];
  fields: Fields<Row>;
  /** The visits that a row is about. */
  visitsOf?: (row: Row) => VisitFilter;
}

/** A row's type keeps only the fields that are written, so that a card cannot show what its CSV lacks. */
export function table<Row, Field extends keyof Row>(
  rowsOf: (report: Report) => Row[],
  fields: Fields<NoInfer<Row>, Field>,
  visitsOf?: (row: Row) => VisitFilter,
): ReportTable<Pick<Row, Field>> {
  return { rowsOf, fields, visitsOf } as ReportTable<Pick<Row, Field>>;
}
