import type { VisitFilter } from '../../../../contract/filter.js';
import type { Site } from '../../../../contract/site/index.js';
import type { TrafficAnswer } from '../../../../contract/traffic.js';
import { API } from '../../../api/index.js';
import { filterParameters } from '../../../filter-parameters.js';
import type { Calendar } from '../../periods.js';
import type { Comparison } from './comparison.js';
import { datedFilter, type TrafficView } from './view.js';

/** What every part of the page draws from. */
export interface Shown {
  site: Site;
  calendar: Calendar;
  view: TrafficView;
  answer: TrafficAnswer;
  comparison?: Comparison;
}

export function csvHref({ site, view }: Shown, table: Record<string, string | undefined>): string {
  const parameters = filterParameters({ ...datedFilter(view), ...(table as VisitFilter) });
  return `${API}/sites/${site.name}/traffic.csv?${parameters}`;
}
