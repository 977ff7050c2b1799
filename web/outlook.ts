import type { Outlook, OutlookQuery } from '../contract/outlook.js';
import type { Site } from '../contract/site/index.js';
import type { Database } from '../store/database.js';
import type { Analyst } from './analyst/questions.js';

/** What was forecast for some dates, and how today is going. */
export async function readOutlook(
  _context: { database: Database; analyst: Pick<Analyst, 'traffic'> },
  _site: Site,
  _query: OutlookQuery,
  _now = Date.now(),
): Promise<Outlook> {
  return { series: [] };
}
