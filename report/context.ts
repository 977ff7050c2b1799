import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { VisitFilter } from '../contract/filter.js';
import type { Report } from '../contract/report/index.js';
import { addressOnSite, pageNamer } from './names.js';
import { type RowOf, rowsOf, type TableName, TABLES, type Where } from './tables/index.js';

/** What a dashboard puts around the report. All of it is trusted. */
export interface Frame {
  css: string;
  /** HTML that takes the place of the report's own top bar. */
  header: string;
  /** Where some of the run's visits can be explored. Without it, a page's name leads to the page itself. */
  explore?: (visits: VisitFilter) => string;
  /** Where a table can be had as CSV. */
  csv?: (table: TableName, where: Where) => string | undefined;
  /** Where the report can be had as one file. */
  file?: string;
}

export interface ReportView {
  report: Report;
  frame?: Frame;
  /** There are too few visits for any claim beyond a plain count. */
  isEarly: boolean;
  nameOf: (page: string) => string;
  /** Where a page's name leads, in a row that is about these visits. */
  hrefOf: (page: string, visits?: VisitFilter) => string | undefined;
  /** Where a count of these visits leads. */
  visitsHref: (visits?: VisitFilter) => string | undefined;
}

export function reportViewOf(report: Report, frame?: Frame): ReportView {
  const visitsHref = (visits?: VisitFilter) =>
    visits && !report.isOlder ? frame?.explore?.(visits) : undefined;
  return {
    report,
    frame,
    isEarly: report.data.sessionsNeeded > 0,
    nameOf: pageNamer(report.titles),
    hrefOf: (page, visits) =>
      visitsHref(visits) ?? frame?.explore?.({ saw: page }) ?? addressOnSite(page, report.site.origins),
    visitsHref,
  };
}

export const ReportContext = createContext<ReportView | undefined>(undefined);

export function useReport(): ReportView {
  const view = useContext(ReportContext);
  if (!view) throw new Error('A part of the report was rendered outside it.');
  return view;
}

/** The visits that the enclosing row is about. */
export const RowVisits = createContext<VisitFilter | undefined>(undefined);

/** The rows that a card shows, and what it takes to ask for the same as CSV. */
export interface Source<Row> {
  name: TableName;
  where: Where;
  rows: Row[];
  visitsOf?: (row: Row) => VisitFilter;
}

export function useTable<Name extends TableName>(name: Name, where: Where = {}): Source<RowOf<Name>> {
  return { name, where, rows: rowsOf(useReport().report, name, where), visitsOf: TABLES[name].visitsOf };
}
