import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { isRedacted, toUrl } from '../contract/page/index.js';
import { isUnsafePage } from '../contract/page/unsafe.js';
import type { Report } from '../contract/report/index.js';
import { pageNamer } from './names.js';

export type TableName =
  | 'goals'
  | 'goal-rates'
  | 'funnel'
  | 'leaks'
  | 'journeys'
  | 'views'
  | 'groups'
  | 'detours'
  | 'back-and-forth'
  | 'dead-ends'
  | 'broken-links'
  | 'unreached'
  | 'suggestions'
  | 'accuracy'
  | 'outcomes'
  | 'dropped';

/** What a dashboard puts around the report. All of it is trusted. */
export interface Frame {
  css: string;
  /** HTML that takes the place of the report's own top bar. */
  header: string;
  /** Where a page's name leads, in place of the page itself. */
  explore?: (page: string) => string;
  /** Where a table can be had as CSV. */
  csv?: (table: TableName) => string | undefined;
}

export interface ReportView {
  report: Report;
  frame?: Frame;
  /** There are too few visits for any claim beyond a plain count. */
  isEarly: boolean;
  nameOf: (page: string) => string;
  hrefOf: (page: string) => string | undefined;
}

export function reportViewOf(report: Report, frame?: Frame): ReportView {
  const rules = { origins: report.site.origins, keepParameters: [] };
  const onSite = (page: string): string | undefined =>
    isUnsafePage(page) || isRedacted(page) ? undefined : toUrl(page, rules);
  return {
    report,
    frame,
    isEarly: report.data.sessionsNeeded > 0,
    nameOf: pageNamer(report.titles),
    hrefOf: frame?.explore ?? onSite,
  };
}

export const ReportContext = createContext<ReportView | undefined>(undefined);

export function useReport(): ReportView {
  const view = useContext(ReportContext);
  if (!view) throw new Error('A part of the report was rendered outside it.');
  return view;
}
