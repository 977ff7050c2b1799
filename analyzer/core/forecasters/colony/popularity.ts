import { indices, largest, sum } from '../../../../support/arrays.js';
import { NO_PARENT } from '../../traffic/index.js';
import type { TrainingIndex } from './training-index.js';

/** Half-lives of pheromone, as shares of the time that the traffic spans. */
const SLOW_HALF_LIFE = 1 / 6;
const FAST_HALF_LIFE = 1 / 40;
const POPULAR_PAGES = 12;
const POPULAR_IN_GROUP = 8;
/** In views: how far a group's taste for a page is drawn towards everybody's. */
const GROUP_SMOOTHING = 3;

/** What the first `sessions` say of each page, wherever its visitors came from. */
export class Popularity {
  /** By session: the share of its pheromone that time has left, at two rates of evaporation. */
  readonly slowlyFaded: Float32Array;
  readonly quicklyFaded: Float32Array;
  /** These are by page, with leaving as the last. */
  readonly views: Float32Array;
  readonly arrivals: Float32Array;
  readonly recentArrivals: Float32Array;
  /** Arrivals for each view of a page that links to it. */
  readonly clickThrough: Float32Array;
  readonly totalArrivals: number;
  readonly totalRecentArrivals: number;
  readonly popular: number[];
  /** By group: its share of the views; then by page, how much likelier it is than anybody to view it. */
  readonly groupShare: number[];
  readonly groupLift: Float32Array[];
  readonly popularInGroup: number[][];

  constructor({ data, pageCount, exit, linksToPage }: TrainingIndex, sessions: number) {
    const { views, parent, start, group } = data.columns;
    const now = start[sessions - 1];
    // A few sessions with stray dates must not set the pace.
    const span = now - start[Math.floor(sessions / 20)] || 1;
    const faded = (halfLife: number): Float32Array =>
      new Float32Array(
        start.subarray(0, sessions).map((time) => 2 ** Math.max(-40, (time - now) / (span * halfLife))),
      );
    this.slowlyFaded = faded(SLOW_HALF_LIFE);
    this.quicklyFaded = faded(FAST_HALF_LIFE);

    const byPage = (): Float32Array => new Float32Array(pageCount + 1);
    [this.views, this.arrivals, this.recentArrivals] = [byPage(), byPage(), byPage()];
    const groupViews = data.appeal.map(byPage);
    for (let session = 0; session < sessions; session++) {
      for (let view = views.offsets[session]; view < views.offsets[session + 1]; view++) {
        const page = views.items[view];
        this.views[page]++;
        groupViews[group[session]][page]++;
        if (parent[view] === NO_PARENT) continue;
        this.arrivals[page]++;
        this.recentArrivals[page] += this.quicklyFaded[session];
      }
    }
    this.totalArrivals = sum(this.arrivals) + 1;
    this.totalRecentArrivals = sum(this.recentArrivals) + 1;
    this.clickThrough = this.arrivals.map((arrivals, page) => {
      let offers = 0;
      if (page !== exit) for (const from of linksToPage.at(page)) offers += this.views[from];
      return offers > 0 ? arrivals / (offers + arrivals + 10) : 0;
    });

    const seen = indices(pageCount).filter((page) => this.views[page] > 0);
    this.popular = [
      ...largest(seen, POPULAR_PAGES, (page) => this.arrivals[page]),
      ...largest(seen, POPULAR_PAGES, (page) => this.recentArrivals[page]),
    ];
    this.popularInGroup = groupViews.map((counts) => largest(seen, POPULAR_IN_GROUP, (page) => counts[page]));
    const allViews = views.offsets[sessions] + groupViews.length;
    this.groupShare = groupViews.map((counts) => (sum(counts) + 1) / allViews);
    this.groupLift = groupViews.map((counts, id) =>
      counts.map(
        (count, page) =>
          (count / this.groupShare[id] + GROUP_SMOOTHING) / (this.views[page] + GROUP_SMOOTHING),
      ),
    );
  }
}
