import { eventMatcher, type Goal } from '../../../contract/goal.js';
import type { TrafficFigures } from '../../../contract/traffic.js';
import { cents } from '../goals/forecast.js';
import type { DayColumns } from './day.js';
import { type Catalog, eventsWhere, reaching } from './select.js';

/** Some of a day's visits, and what each adds to a row. The columns are by index in `visits`. */
export interface Measures {
  day: DayColumns;
  visits: Int32Array;
  views: Int32Array;
  engagedMs: Float64Array;
  hasConverted: Uint8Array;
  value: Float64Array;
}

function measureViews({ day, visits, views, engagedMs }: Measures, isCounted?: Int8Array): void {
  const { offsets, items, engagedMs: engagedInView } = day.views;
  for (let index = 0; index < visits.length; index++) {
    const visit = visits[index];
    if (!isCounted) {
      views[index] = offsets[visit + 1] - offsets[visit] - day.implied[visit];
      engagedMs[index] = day.engagedMs[visit];
      continue;
    }
    for (let view = offsets[visit]; view < offsets[visit + 1]; view++) {
      if (isCounted[items[view]] === 0) continue;
      views[index]++;
      engagedMs[index] += engagedInView[view];
    }
  }
}

function measureGoal({ day, visits, hasConverted, value }: Measures, catalog: Catalog, goal: Goal): void {
  const { events } = day;
  const isGoal = eventsWhere(catalog, eventMatcher(goal.target));
  let index = 0;
  for (const visit of reaching(visits.slice(), day, catalog, goal)) {
    while (visits[index] < visit) index++;
    hasConverted[index] = 1;
    for (let event = events.offsets[visit]; event < events.offsets[visit + 1]; event++)
      if (isGoal[events.name[event]]) value[index] += events.value[event];
  }
}

/** `isCounted` is by page id. Without it, all views count. */
export function measure(
  day: DayColumns,
  visits: Int32Array,
  catalog: Catalog,
  goal?: Goal,
  isCounted?: Int8Array,
): Measures {
  const { length } = visits;
  const measures = {
    day,
    visits,
    views: new Int32Array(length),
    engagedMs: new Float64Array(length),
    hasConverted: new Uint8Array(length),
    value: new Float64Array(length),
  };
  measureViews(measures, isCounted);
  if (goal) measureGoal(measures, catalog, goal);
  return measures;
}

/** A row's sums lie side by side, at these places. */
const [VISITS, VIEWS, ONE_PAGE, ENGAGED_MS, ENGAGED_VISITS, CONVERSIONS, VALUE] = [0, 1, 2, 3, 4, 5, 6];
const WIDTH = 7;

/** The sums of numbered rows. */
export class RowSums {
  private sums = new Float64Array(0);

  makeRoom(rows: number): this {
    if (rows * WIDTH <= this.sums.length) return this;
    const sums = new Float64Array(Math.max(rows * WIDTH, 2 * this.sums.length));
    sums.set(this.sums);
    this.sums = sums;
    return this;
  }

  /** Adds a visit, with all its counted views or with those that are given. */
  add(
    row: number,
    from: Measures,
    index: number,
    views = from.views[index],
    engagedMs = from.engagedMs[index],
  ): void {
    const { sums } = this;
    const at = row * WIDTH;
    sums[at + VISITS]++;
    sums[at + VIEWS] += views;
    sums[at + ONE_PAGE] += from.day.isOnePage[from.visits[index]];
    sums[at + ENGAGED_MS] += engagedMs;
    if (engagedMs > 0) sums[at + ENGAGED_VISITS]++;
    if (from.hasConverted[index] === 0) return;
    sums[at + CONVERSIONS]++;
    sums[at + VALUE] += from.value[index];
  }

  addAll(row: number, from: Measures): void {
    for (let index = 0; index < from.visits.length; index++) this.add(row, from, index);
  }

  /** The rows that have a visit. */
  filled(): number[] {
    const rows: number[] = [];
    for (let row = 0; row * WIDTH < this.sums.length; row++) if (this.visitsOf(row) > 0) rows.push(row);
    return rows;
  }

  visitsOf(row: number): number {
    return this.sums[row * WIDTH + VISITS];
  }

  viewsOf(row: number): number {
    return this.sums[row * WIDTH + VIEWS];
  }

  figuresOf(row: number): TrafficFigures {
    const { sums } = this;
    const at = row * WIDTH;
    const [visits, engagedVisits] = [sums[at + VISITS], sums[at + ENGAGED_VISITS]];
    return {
      visits,
      views: sums[at + VIEWS],
      onePageShare: visits > 0 ? sums[at + ONE_PAGE] / visits : null,
      engagedSeconds: engagedVisits > 0 ? Math.round(sums[at + ENGAGED_MS] / engagedVisits) / 1000 : null,
      conversions: sums[at + CONVERSIONS],
      value: cents(sums[at + VALUE]),
    };
  }
}
