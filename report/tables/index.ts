import type { Report } from '../../contract/report/index.js';
import { type DataTable, flatten } from '../data-table.js';
import { ACCURACY_TABLES } from './accuracy.js';
import { ADVICE_TABLES } from './advice.js';
import { FORECAST_TABLES } from './forecast.js';
import { GOAL_TABLES } from './goals.js';
import type { ReportTable } from './table.js';
import { TRAFFIC_TABLES } from './traffic.js';

const ALL = { ...TRAFFIC_TABLES, ...GOAL_TABLES, ...FORECAST_TABLES, ...ADVICE_TABLES, ...ACCURACY_TABLES };

export type TableName = keyof typeof ALL;
export type RowOf<Name extends TableName> = ReturnType<(typeof ALL)[Name]['rowsOf']>[number];

/** Every table of the report, by the name that it has in the API. */
export const TABLES: { [Name in TableName]: ReportTable<RowOf<Name>> } = ALL;

export const isTableName = (name: string): name is TableName => Object.hasOwn(TABLES, name);

/** Keeps a table to the rows whose fields have these values. */
export type Where = Record<string, string>;

/** These need each visit's every step, so on a large site they count a sample. */
const OF_THE_SAMPLE: readonly TableName[] = [
  'edits',
  'leaks',
  'journeys',
  'section-journeys',
  'flow',
  'pages',
  'trails',
  'groups',
  'detours',
  'back-and-forth',
  'dead-ends',
  'broken-links',
  'suggestions',
  'adopted',
  'clusters',
];

export const countsSample = (report: Report, name: TableName, where: Where = {}): boolean =>
  report.data.sample !== undefined &&
  (OF_THE_SAMPLE.includes(name) || where.by === 'group') &&
  rowsOf(report, name, where).length > 0;

export function rowsOf<Name extends TableName>(report: Report, name: Name, where: Where = {}): RowOf<Name>[] {
  const wanted = Object.entries(where);
  return TABLES[name]
    .rowsOf(report)
    .filter((row) =>
      wanted.every(([field, value]) => String(row[field as keyof typeof row] ?? '') === value),
    );
}

export function dataTable<Name extends TableName>(report: Report, name: Name, where?: Where): DataTable {
  return flatten(rowsOf(report, name, where), TABLES[name].fields);
}
