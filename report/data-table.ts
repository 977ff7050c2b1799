import { stringify } from 'csv-stringify/sync';
import type { Estimate, Range } from '../contract/report/index.js';

export type Row = Record<string, string | number | boolean | undefined>;

/** Its columns are known without its rows, so that an empty table still has a header. */
export interface DataTable {
  columns: string[];
  rows: Row[];
}

type Columns<Item> = Record<string, (item: Item) => Row[string]>;

export function tableOf<Item>(items: readonly Item[], columns: Columns<Item>): DataTable {
  const cells = Object.entries(columns);
  return {
    columns: Object.keys(columns),
    rows: items.map((item) => Object.fromEntries(cells.map(([name, cell]) => [name, cell(item)]))),
  };
}

/** Columns that copy the fields of the same names. A list of pages is written as a path. */
export function copy<Item>(...names: (keyof Item & string)[]): Columns<Item> {
  const cell = (value: unknown) => (Array.isArray(value) ? value.join(' > ') : value) as Row[string];
  return Object.fromEntries(names.map((name) => [name, (item: Item) => cell(item[name])]));
}

export function plain<Item>(items: readonly Item[], ...names: (keyof Item & string)[]): DataTable {
  return tableOf(items, copy(...names));
}

export function ranged<Item>(name: string, of: (item: Item) => Range | Estimate | undefined): Columns<Item> {
  return {
    [name]: (item) => {
      const figure = of(item);
      return figure && ('value' in figure ? figure.value : figure.expected);
    },
    [`${name}Low`]: (item) => of(item)?.low,
    [`${name}High`]: (item) => of(item)?.high,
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
