import type { Changes, GoalReport } from '../../../contract/report/index.js';
import { indices, largest } from '../../../support/arrays.js';
import { WEEK } from '../forecast/daily.js';
import type { WholeDay } from '../insights/calendar.js';
import type { Whole } from '../run/context.js';
import {
  alongside,
  BASELINE,
  dailyExcess,
  detect,
  differsMuch,
  type Finding,
  sameWeekday,
  WINDOWS,
} from './detect.js';
import { ChangeLines } from './lines.js';
import { brokenSeries, goalSeries, pageSeries, type Series, sourceSeries, totalSeries } from './series.js';

const MOST_CHANGES = 3;
const FEWEST_WEEKS = 2;
/** The share of the total's change that makes a source its cause. */
const MOSTLY = 0.6;
/**
 * The share of nights on which steady traffic may show a change. The total, the goals and the sources have
 * allowances of their own, so that a site of many pages does not drown them.
 */
const FALSE_ALARMS = { total: 0.015, goals: 0.015, sources: 0.01, pages: 0.01 };

/** A source that brought most of the total's change tells its first day better, as it is less noisy. */
function datedBy(calendar: WholeDay[], total: Finding, source?: Finding): Finding[] {
  if (source?.fit.direction !== total.fit.direction) return [total];
  const redated = alongside(calendar, source, total.series);
  const share = (source.sessions - source.usual) / (redated.sessions - redated.usual);
  if (share < MOSTLY || dailyExcess(source) < dailyExcess(total) / 2) return [total];
  return differsMuch(redated.sessions, redated.usual) ? [redated] : [];
}

/** The changes that held on the last whole day, each with the day on which it began. */
export function findChanges(
  { traffic, goals }: Whole,
  reports: readonly GoalReport[],
  wholeDays: WholeDay[],
): Changes {
  const last = wholeDays.at(-1);
  const calendar = wholeDays.filter(({ number }) => number > last!.number - WINDOWS[0]);
  const before = indices(calendar.length - 1).filter(
    (day) => calendar[day].number >= last!.number - BASELINE,
  );
  const weeks = sameWeekday(calendar, before, calendar.length - 1).length;
  const compared = { day: last?.day, weeksCompared: weeks < FEWEST_WEEKS ? 0 : weeks };
  if (before.length < WEEK || weeks === 0)
    return { ...compared, weeksCompared: 0, daysCompared: 0, found: [] };

  const total = totalSeries(calendar);
  const sources = sourceSeries(traffic, calendar);
  const pages = [...pageSeries(traffic, calendar), ...brokenSeries(traffic, calendar)];
  const ofGoals = goals.flatMap((goal, index) => goalSeries(traffic, calendar, goal, reports[index]));
  const search = (all: Series[], allowed: number, surge?: Finding): Finding[] =>
    all.flatMap((series) => {
      const against = (totals: number[]) => detect(calendar, series, totals, allowed / all.length);
      const finding = against(total.counts);
      if (!finding || !surge || finding.fit.direction === surge.fit.direction) return finding ?? [];
      // One source's surge lowers the share of all else, so that share is taken again without it.
      return against(total.counts.map((count, day) => count - surge.series.counts[day])) ? finding : [];
    });
  const leading = largest(search(sources, FALSE_ALARMS.sources), 1, dailyExcess).at(0);
  const findings = [
    ...search([total], FALSE_ALARMS.total).flatMap((finding) => datedBy(calendar, finding, leading)),
    ...search(ofGoals, FALSE_ALARMS.goals),
    ...(leading ? search(sources, FALSE_ALARMS.sources, leading) : []),
    ...search(pages, FALSE_ALARMS.pages, leading),
  ];
  const direct = sources.find(({ subject }) => subject.source === 'direct');
  const found = new ChangeLines(traffic, calendar, total, direct).of(findings);
  return { ...compared, daysCompared: calendar.length, found: found.slice(0, MOST_CHANGES) };
}
