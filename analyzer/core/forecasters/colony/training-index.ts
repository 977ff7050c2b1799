import type { Sequences } from '../../../../support/sequences.js';
import { invert, ownersOf, positionsByKey } from '../../../../support/sparse.js';
import { NO_PARENT } from '../../traffic/index.js';
import { Addresses } from './addresses.js';
import type { TrainingData } from './training-data.js';

/** A step either opens a view or leaves the site after one. Both kinds are numbered in order of their views. */
export const stepInto = (view: number): number => 2 * view;
export const stepOutAfter = (view: number): number => 2 * view + 1;
const viewOf = (step: number): number => step >> 1;
const leavesSite = (step: number): boolean => (step & 1) === 1;

/** Indexes over the training data, which the trails of every moment share. */
export class TrainingIndex {
  readonly pageCount: number;
  /** The id that stands for leaving the site, as if it were one more page. */
  readonly exit: number;
  readonly sessionOfView: Int32Array;
  /** By page: its views, oldest first. */
  readonly viewsOfPage: Sequences;
  /** By page: the steps from it, oldest first.  */
  readonly stepsFromPage: Sequences;
  /** In the same layout: the page that each step leads to. */
  readonly targetsFromPage: Int32Array;
  readonly linksToPage: Sequences;
  readonly addresses: Addresses;

  constructor(readonly data: TrainingData) {
    const { views, parent } = data.columns;
    this.exit = this.pageCount = data.graph.names.length;
    this.sessionOfView = ownersOf(views);
    this.viewsOfPage = positionsByKey(views.items, this.pageCount);
    const pageLeft = new Int32Array(2 * parent.length).fill(-1);
    for (let view = 0; view < parent.length; view++) {
      if (parent[view] !== NO_PARENT) pageLeft[stepInto(view)] = views.items[parent[view]];
      if (this.sessionOfView[view] !== this.sessionOfView[view + 1])
        pageLeft[stepOutAfter(view)] = views.items[view];
    }
    this.stepsFromPage = positionsByKey(pageLeft, this.pageCount);
    this.targetsFromPage = this.stepsFromPage.items.map((step) => this.targetOf(step));
    this.linksToPage = invert(data.graph.links, this.pageCount);
    this.addresses = new Addresses(data.graph);
  }

  sessionOf(step: number): number {
    return this.sessionOfView[viewOf(step)];
  }

  /** The view that a step starts from. */
  originOf(step: number): number {
    return leavesSite(step) ? viewOf(step) : this.data.columns.parent[viewOf(step)];
  }

  /** The page that a step leads to, or `exit`. */
  targetOf(step: number): number {
    return leavesSite(step) ? this.exit : this.data.columns.views.items[viewOf(step)];
  }

  /** The pages from the session's entry to a view, or the last `limit` of them. */
  pathTo(view: number, limit: number): number[] {
    const { views, parent } = this.data.columns;
    const path: number[] = [];
    for (; view !== NO_PARENT && path.length < limit; view = parent[view]) path.push(views.items[view]);
    return path.reverse();
  }
}
