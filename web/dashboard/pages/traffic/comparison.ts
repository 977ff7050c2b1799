import type { Site } from '../../../../contract/site/index.js';
import { LONGEST_SERIES, type TrafficAnswer, type TrafficQuery } from '../../../../contract/traffic.js';
import type { Analyst } from '../../../analyst/questions.js';
import {
  type Calendar,
  covers,
  daysIn,
  knownPeriod,
  neighbour,
  type DateSpan,
  samePart,
  soFar,
  yearBefore,
} from '../../periods.js';
import { datedFilter, type TrafficView } from './view.js';

export interface Comparison {
  /** The days that were counted. */
  period: DateSpan;
  /** The last of them counts only up to the time of day that it is now. */
  isCut: boolean;
  /** Absent where the records do not cover those days, since any change would then be untrue. */
  answer?: TrafficAnswer;
  /** For the chart's line, which runs on past the cut. */
  series?: TrafficAnswer['series'];
}

export function comparedPeriod({ compare, period }: TrafficView): DateSpan | undefined {
  if (typeof compare !== 'string') return compare;
  return compare === 'none' ? undefined : compare === 'year' ? yearBefore(period) : neighbour(period, -1);
}

/** Asks of the compared period what `query` asks of the view's own. */
export async function readComparison(
  analyst: Analyst,
  site: Site,
  calendar: Calendar,
  view: TrafficView,
  query: Omit<TrafficQuery, 'filter'>,
): Promise<Comparison | undefined> {
  const whole = comparedPeriod(view);
  if (!whole || view.period.from > calendar.today) return undefined;
  const part = samePart(view.period, whole, calendar);
  const period = part ?? whole;
  const known = knownPeriod(calendar);
  const hasPassed = part ? part.until <= calendar.now : period.to < calendar.today;
  const isCovered = hasPassed && covers(known, period) && covers(known, soFar(view.period, calendar));
  const isDrawn = query.series && whole.to >= known.from && daysIn(whole) <= LONGEST_SERIES[query.series];
  const series = isDrawn ? query.series : undefined;
  const [answer, line] = await Promise.all([
    isCovered
      ? analyst.traffic(site, { ...query, series, filter: datedFilter(view, period), until: part?.until })
      : undefined,
    isDrawn && (part || !isCovered)
      ? analyst.traffic(site, { series, filter: datedFilter(view, whole) })
      : undefined,
  ]);
  return { period, isCut: part !== undefined, answer, series: (line ?? answer)?.series };
}
