import { firstWhere, largest } from '../../../../support/arrays.js';
import type { Sequences } from '../../../../support/sequences.js';
import { NO_PARENT } from '../../traffic/index.js';
import { Popularity } from './popularity.js';
import { NO_STEPS, type RecordedSteps, StepRecorder } from './recorded-steps.js';
import { stepInto, type TrainingIndex } from './training-index.js';

/** The kinds of pheromone between one page and another. Each is a share of its kind's total from the page. */
export const Pheromone = {
  /** Steps straight to the other page: all of them, and as two rates of evaporation leave them. */
  step: 0,
  slow: 1,
  fast: 2,
  /** Steps the other way. */
  reverse: 3,
  /** Visits that came to it a few steps later, or had been there a few steps before. */
  later: 4,
  earlier: 5,
  /** Steps to it from pages with similar text. */
  borrowed: 6,
  /** Steps to it from pages with nearby URLs, and from pages that are a step away. */
  nextDoor: 7,
  twoSteps: 8,
} as const;
export const PHEROMONE_KINDS = 9;
// A local constant is compiled into the loops; an exported one would be loaded on every turn.
const KINDS = PHEROMONE_KINDS;

/** The pheromone around one page. */
export interface Trail {
  /** Strongest first. `pheromone` holds PHEROMONE_KINDS numbers for each. */
  pages: Int32Array;
  pheromone: Float32Array;
  steps: number;
  recorded: RecordedSteps;
}

export const NO_TRAIL: Trail = {
  pages: new Int32Array(),
  pheromone: new Float32Array(),
  steps: 0,
  recorded: NO_STEPS,
};

// Bounds on the work for a busy page. Each keeps the latest.
const STEPS_READ = 20_000;
const VIEWS_READ = 2000;
const STEPS_BORROWED = 50;
const STEPS_RECORDED = 1500;
const PAGES_KEPT = 150;
const REACH = 5;
const DOORS = 3;
const LENDERS = 10;

/** The pheromone that the first `sessions` real visits have laid. A page's trail is read when first asked for. */
export class Trails {
  readonly popularity: Popularity;
  private readonly trails: (Trail | undefined)[];
  /** By page: where its steps and views so far end in the index's lists. */
  private readonly stepsEnd: Uint32Array;
  private readonly viewsEnd: Uint32Array;
  private readonly laid: Float64Array;
  private readonly totals = new Float64Array(KINDS);
  private readonly isTouched: Uint8Array;
  private touched: number[] = [];
  private readonly recorder: StepRecorder;

  constructor(
    readonly lookup: TrainingIndex,
    sessions: number,
  ) {
    this.recorder = new StepRecorder(lookup);
    this.popularity = new Popularity(lookup, sessions);
    this.trails = Array.from({ length: lookup.pageCount });
    const endView = lookup.data.columns.views.offsets[sessions];
    this.stepsEnd = endsBelow(lookup.stepsFromPage, stepInto(endView));
    this.viewsEnd = endsBelow(lookup.viewsOfPage, endView);
    this.laid = new Float64Array((lookup.pageCount + 1) * KINDS);
    this.isTouched = new Uint8Array(lookup.pageCount + 1);
  }

  around(page: number): Trail {
    return page < this.lookup.pageCount ? (this.trails[page] ??= this.read(page)) : NO_TRAIL;
  }

  private read(page: number): Trail {
    const { lookup, laid, totals, popularity } = this;
    const steps = latest(lookup.stepsFromPage, page, this.stepsEnd, STEPS_READ);
    for (let at = 0, first = this.stepsEnd[page] - steps.length; at < steps.length; at++) {
      const target = lookup.targetsFromPage[first + at];
      const session = lookup.sessionOf(steps[at]);
      this.lay(target, Pheromone.step, 1);
      this.lay(target, Pheromone.slow, popularity.slowlyFaded[session]);
      this.lay(target, Pheromone.fast, popularity.quicklyFaded[session]);
    }
    const views = latest(lookup.viewsOfPage, page, this.viewsEnd, VIEWS_READ);
    for (let at = 0; at < views.length; at++) this.layAround(views[at]);
    this.borrowForPage(page);

    // One imagined visit that went elsewhere keeps a lone step from looking certain.
    const perDeposit = totals.map((total) => 1 / (total + 1));
    const pages = largest(this.touched, PAGES_KEPT, (other) => {
      let strength = 2 * laid[other * KINDS] * perDeposit[Pheromone.step];
      for (let kind = 1; kind < KINDS; kind++) strength += laid[other * KINDS + kind] * perDeposit[kind];
      return strength;
    });
    const pheromone = new Float32Array(pages.length * KINDS);
    for (let at = 0; at < pages.length; at++) {
      for (let kind = 0; kind < KINDS; kind++)
        pheromone[at * KINDS + kind] = laid[pages[at] * KINDS + kind] * perDeposit[kind];
    }
    for (const other of this.touched) {
      this.isTouched[other] = 0;
      for (let kind = 0; kind < KINDS; kind++) laid[other * KINDS + kind] = 0;
    }
    this.touched = [];
    totals.fill(0);
    return {
      pages: new Int32Array(pages),
      pheromone,
      steps: steps.length,
      recorded: this.recorder.record(steps.subarray(-STEPS_RECORDED)),
    };
  }

  private lay(page: number, kind: number, amount: number): void {
    if (!this.isTouched[page]) this.touched.push(page);
    this.isTouched[page] = 1;
    this.laid[page * KINDS + kind] += amount;
    this.totals[kind] += amount;
  }

  private layAround(view: number): void {
    const { views, parent } = this.lookup.data.columns;
    const session = this.lookup.sessionOfView[view];
    if (parent[view] !== NO_PARENT) this.lay(views.items[parent[view]], Pheromone.reverse, 1);
    const last = Math.min(view + REACH, views.offsets[session + 1] - 1);
    for (let other = Math.max(view - REACH, views.offsets[session]); other <= last; other++) {
      const distance = Math.abs(other - view);
      if (distance > 1)
        this.lay(views.items[other], other > view ? Pheromone.later : Pheromone.earlier, 2 / distance);
    }
  }

  /** A page that few have seen leans on the steps from pages like it. */
  private borrowForPage(page: number): void {
    const { data, addresses, pageCount } = this.lookup;
    const strength = (other: number): number =>
      this.laid[other * KINDS + Pheromone.step] + this.laid[other * KINDS + Pheromone.reverse];
    const joined = this.touched.filter((other) => other < pageCount && strength(other) > 0);
    for (const lender of largest(joined, LENDERS, strength))
      this.borrow(lender, Pheromone.twoSteps, strength(lender) / 2);
    const { offsets, items, values } = data.text.similar;
    for (let at = offsets[page]; at < offsets[page + 1]; at++)
      this.borrow(items[at], Pheromone.borrowed, values[at]);
    const { place } = addresses.ofPage[page];
    for (const lender of addresses.pagesInOrder.slice(Math.max(0, place - DOORS), place + DOORS + 1)) {
      if (lender !== page)
        this.borrow(lender, Pheromone.nextDoor, 1 / Math.abs(addresses.ofPage[lender].place - place));
    }
  }

  private borrow(lender: number, kind: number, weight: number): void {
    const { stepsFromPage, targetsFromPage } = this.lookup;
    const end = this.stepsEnd[lender];
    const first = Math.max(stepsFromPage.offsets[lender], end - STEPS_BORROWED);
    const amount = (10 * weight) / (end - first + 5);
    for (let at = first; at < end; at++) this.lay(targetsFromPage[at], kind, amount);
  }
}

/** By page: where its rising list reaches `limit`. */
function endsBelow({ offsets, items }: Sequences, limit: number): Uint32Array {
  return offsets
    .subarray(0, -1)
    .map((first, page) => first + firstWhere(offsets[page + 1] - first, (at) => items[first + at] >= limit));
}

function latest({ offsets, items }: Sequences, page: number, ends: Uint32Array, count: number): Int32Array {
  return items.subarray(Math.max(offsets[page], ends[page] - count), ends[page]);
}
