import type { VisitFilter } from '../../../contract/filter.js';
import type { Goal } from '../../../contract/goal.js';
import type { TrafficAnswer, TrafficQuery } from '../../../contract/traffic.js';
import { firstWhere } from '../../../support/arrays.js';
import { isoDay } from '../../../support/zones.js';
import { type Dates, intervalsOf } from './dates.js';
import type { DayColumns } from './day.js';
import { measure, type Measures, RowSums } from './figures.js';
import { pagesCounted } from './places.js';
import { type Catalog, findGoal, select } from './select.js';
import { TableCount, type TitleFinder } from './table.js';

export interface SiteCatalog extends Catalog {
  goals: readonly (Goal & { guessed: boolean })[];
  foldedSections: readonly string[];
  titleOf: TitleFinder;
  skimSeconds: number;
}

function goalCounted({ goals }: Catalog, { goal, funnel }: VisitFilter): Goal | undefined {
  return goal || funnel ? findGoal(goals, goal || funnel) : goals.at(0);
}

/** Answers a query a day at a time, in any order, so that the days need not all be in memory. */
export class TrafficCount {
  private readonly goal?: Goal;
  private readonly totals = new RowSums().makeRoom(1);
  private readonly tables: TableCount[];
  private readonly intervals?: ReturnType<typeof intervalsOf>;
  private readonly series = new RowSums();

  constructor(
    private readonly catalog: SiteCatalog,
    private readonly dates: Dates,
    private readonly query: TrafficQuery,
  ) {
    this.goal = goalCounted(catalog, query.filter);
    this.tables = (query.tables ?? []).map((table) => new TableCount(catalog, query.filter, table));
    this.intervals = query.series && intervalsOf(dates, query.series);
    this.series.makeRoom(this.intervals?.length ?? 0);
  }

  /** `among` are those of the day's visits that lie within the dates, in order. */
  add(day: DayColumns, among: Int32Array): void {
    const { catalog } = this;
    const { filter } = this.query;
    const visits = select(among, day, catalog, filter);
    if (visits.length === 0) return;
    const measures = measure(day, visits, catalog, this.goal, pagesCounted(catalog, filter));
    this.totals.addAll(0, measures);
    for (const table of this.tables) table.add(measures);
    if (this.intervals) this.addToSeries(measures, this.intervals);
  }

  private addToSeries(measures: Measures, intervals: { start: number }[]): void {
    const { day, visits } = measures;
    let next = firstWhere(intervals.length, (interval) => intervals[interval].start > day.start[visits[0]]);
    for (let index = 0; index < visits.length; index++) {
      while (next < intervals.length && intervals[next].start <= day.start[visits[index]]) next++;
      this.series.add(next - 1, measures, index);
    }
  }

  finish(): TrafficAnswer {
    const { catalog, dates, intervals } = this;
    return {
      from: isoDay(dates.first),
      to: isoDay(dates.last),
      ...this.totals.figuresOf(0),
      goals: catalog.goals.map(({ name, target, guessed }) => ({ name, target, guessed })),
      goal: this.goal?.name,
      tables: this.tables.map((table) => table.finish(catalog.titleOf)),
      series: intervals?.map((interval, row) => ({ ...interval, ...this.series.figuresOf(row) })),
    };
  }
}
