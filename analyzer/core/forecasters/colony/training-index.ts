import type { Sequences } from '../../../../support/sequences.js';
import { invert, ownersOf, positionsByKey } from '../../../../support/sparse.js';
import { NO_PARENT } from '../../traffic/index.js';
import { Addresses } from './addresses.js';
import type { Ground } from './training-data.js';

/** Indexes over the ground, which the trails of every moment share. */
export class Survey {
  readonly pageCount: number;
  /** The id that stands for leaving the site, as if it were one more page. */
  readonly exit: number;
  readonly sessionOfView: Int32Array;
  /** By page: its views, oldest first. */
  readonly viewsOfPage: Sequences;
  /** By page: the steps from it, oldest first. Step `2v` opens view `v`, and step `2v + 1` leaves after it. */
  readonly stepsFromPage: Sequences;
  /** In the same layout: the page that each step leads to. */
  readonly targetsFromPage: Int32Array;
  readonly linksToPage: Sequences;
  readonly addresses: Addresses;

  constructor(readonly ground: Ground) {
    const { views, parent } = ground.footprints;
    this.exit = this.pageCount = ground.graph.names.length;
    this.sessionOfView = ownersOf(views);
    this.viewsOfPage = positionsByKey(views.items, this.pageCount);
    const pageLeft = new Int32Array(2 * parent.length).fill(-1);
    for (let view = 0; view < parent.length; view++) {
      if (parent[view] !== NO_PARENT) pageLeft[2 * view] = views.items[parent[view]];
      if (this.sessionOfView[view] !== this.sessionOfView[view + 1])
        pageLeft[2 * view + 1] = views.items[view];
    }
    this.stepsFromPage = positionsByKey(pageLeft, this.pageCount);
    this.targetsFromPage = this.stepsFromPage.items.map((step) => this.targetOf(step));
    this.linksToPage = invert(ground.graph.links, this.pageCount);
    this.addresses = new Addresses(ground.graph.names);
  }

  /** The view that a step starts from. */
  originOf(step: number): number {
    return step & 1 ? step >> 1 : this.ground.footprints.parent[step >> 1];
  }

  /** The page that a step leads to, or `exit`. */
  targetOf(step: number): number {
    return step & 1 ? this.exit : this.ground.footprints.views.items[step >> 1];
  }

  /** The pages from the session's entry to a view, or the last `limit` of them. */
  pathTo(view: number, limit: number): number[] {
    const { views, parent } = this.ground.footprints;
    const path: number[] = [];
    for (; view !== NO_PARENT && path.length < limit; view = parent[view]) path.push(views.items[view]);
    return path.reverse();
  }
}
