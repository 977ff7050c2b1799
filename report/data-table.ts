import { stringify } from 'csv-stringify/sync';
import type { Estimate, Range } from '../contract/report/index.js';

type Cell = string | number | boolean | undefined;
export type FlatRow = Record<string, Cell>;

/** Its columns are known without its rows, so that an empty table still has a header. */
export interface DataTable {
  columns: string[];
  rows: FlatRow[];
}

/** How a field is written: for each column that it fills, what follows the field's name, and the cell. */
type Spelling<Value> = Record<string, (value: Value) => Cell>;

export const CELL: Spelling<Cell> = { '': (value) => value };
export const PATH: Spelling<string[]> = { '': (pages) => pages.join(' > ') };
export const LIST: Spelling<string[]> = { '': (words) => words.join(', ') };
export const RANGE: Spelling<Range | Estimate> = {
  '': (figure) => ('value' in figure ? figure.value : figure.expected),
  Low: ({ low }) => low,
  High: ({ high }) => high,
};

export type Fields<Row, Field extends keyof Row = keyof Row> = {
  [Name in Field]: Spelling<NonNullable<Row[Name]>>;
};

export function flatten<Row, Field extends keyof Row>(
  rows: readonly Row[],
  fields: Fields<Row, Field>,
): DataTable {
  const columns = (Object.keys(fields) as (Field & string)[]).flatMap((field) =>
    Object.entries(fields[field]).map(([suffix, spell]) => ({ name: field + suffix, field, spell })),
  );
  return {
    columns: columns.map(({ name }) => name),
    rows: rows.map((row) =>
      Object.fromEntries(
        columns.map(({ name, field, spell }) => [
          name,
          row[field] === undefined || row[field] === null ? undefined : spell(row[field]),
        ]),
      ),
    ),
  };
}

/** Visitors write titles and referrers, so no cell may be a formula. The mark tells Excel that it is UTF-8. */
export function toCsv({ columns, rows }: DataTable): string {
  return stringify(rows, {
    columns,
    header: true,
    bom: true,
    escape_formulas: true,
    quoted_match: /[;\t]/,
    cast: { boolean: String },
  });
}
