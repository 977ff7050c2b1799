import { firstWhere, largest } from '../../../../support/arrays.js';
import type { Sequences } from '../../../../support/sequences.js';
import { NO_PARENT } from '../../traffic/index.js';
import { Popularity } from './popularity.js';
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

/** One real step from a page: where it led, and what kind of visit took it. */
export const RecordedStep = { target: 0, entry: 1, group: 2, before: 3 } as const;
export const PAGES_BEFORE = 5;
export const RECORDED_STEP_SIZE = RecordedStep.before + PAGES_BEFORE;
export const NO_PAGE = -1;

/** The pheromone around one page. */
export interface Trail {
  /** Strongest first. `pheromone` holds PHEROMONE_KINDS numbers for each. */
  pages: Int32Array;
  pheromone: Float32Array;
  steps: number;
  /** The latest steps, RECORDED_STEP_SIZE numbers for each. */
  recorded: Int32Array;
}

export const NO_TRAIL: Trail = {
  pages: new Int32Array(),
  pheromone: new Float32Array(),
  steps: 0,
  recorded: new Int32Array(),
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
  private readonly totals = new Float64Array(PHEROMONE_KINDS);
  private readonly isTouched: Uint8Array;
  private touched: number[] = [];

  constructor(
    readonly lookup: TrainingIndex,
    sessions: number,
  ) {
    this.popularity = new Popularity(lookup, sessions);
    this.trails = Array.from({ length: lookup.pageCount });
    const endView = lookup.data.columns.views.offsets[sessions];
    this.stepsEnd = endsBelow(lookup.stepsFromPage, stepInto(endView));
    this.viewsEnd = endsBelow(lookup.viewsOfPage, endView);
    this.laid = new Float64Array((lookup.pageCount + 1) * PHEROMONE_KINDS);
    this.isTouched = new Uint8Array(lookup.pageCount + 1);
  }

  around(page: number): Trail {
    return page < this.lookup.pageCount ? (this.trails[page] ??= this.read(page)) : NO_TRAIL;
  }

  private read(page: number): Trail {
    const { lookup, laid, totals, popularity } = this;
    const steps = latest(lookup.stepsFromPage, page, this.stepsEnd, STEPS_READ);
    for (const step of steps) {
      const [target, session] = [lookup.targetOf(step), lookup.sessionOf(step)];
      this.lay(target, Pheromone.step, 1);
      this.lay(target, Pheromone.slow, popularity.slowlyFaded[session]);
      this.lay(target, Pheromone.fast, popularity.quicklyFaded[session]);
    }
    for (const view of latest(lookup.viewsOfPage, page, this.viewsEnd, VIEWS_READ)) this.layAround(view);
    this.borrowForPage(page);

    // One imagined visit that went elsewhere keeps a lone step from looking certain.
    for (let kind = 0; kind < PHEROMONE_KINDS; kind++) totals[kind]++;
    const pages = largest(this.touched, PAGES_KEPT, (other) => {
      let strength = (2 * laid[other * PHEROMONE_KINDS]) / totals[Pheromone.step];
      for (let kind = 1; kind < PHEROMONE_KINDS; kind++)
        strength += laid[other * PHEROMONE_KINDS + kind] / totals[kind];
      return strength;
    });
    const pheromone = new Float32Array(pages.length * PHEROMONE_KINDS);
    for (let at = 0; at < pages.length; at++) {
      for (let kind = 0; kind < PHEROMONE_KINDS; kind++)
        pheromone[at * PHEROMONE_KINDS + kind] = laid[pages[at] * PHEROMONE_KINDS + kind] / totals[kind];
    }
    for (const other of this.touched) {
      this.isTouched[other] = 0;
      for (let kind = 0; kind < PHEROMONE_KINDS; kind++) laid[other * PHEROMONE_KINDS + kind] = 0;
    }
    this.touched = [];
    totals.fill(0);
    return {
      pages: new Int32Array(pages),
      pheromone,
      steps: steps.length,
      recorded: this.record(steps.subarray(-STEPS_RECORDED)),
    };
  }

  private lay(page: number, kind: number, amount: number): void {
    if (!this.isTouched[page]) this.touched.push(page);
    this.isTouched[page] = 1;
    this.laid[page * PHEROMONE_KINDS + kind] += amount;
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
      this.laid[other * PHEROMONE_KINDS + Pheromone.step] +
      this.laid[other * PHEROMONE_KINDS + Pheromone.reverse];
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

  private record(steps: Int32Array): Int32Array {
    const { lookup } = this;
    const { views, parent, group } = lookup.data.columns;
    const recorded = new Int32Array(steps.length * RECORDED_STEP_SIZE).fill(NO_PAGE);
    for (let index = 0, at = 0; index < steps.length; index++, at += RECORDED_STEP_SIZE) {
      const session = lookup.sessionOf(steps[index]);
      recorded[at + RecordedStep.target] = lookup.targetOf(steps[index]);
      recorded[at + RecordedStep.entry] = views.items[views.offsets[session]];
      recorded[at + RecordedStep.group] = group[session];
      let view = parent[lookup.originOf(steps[index])];
      for (let back = 0; back < PAGES_BEFORE && view !== NO_PARENT; back++, view = parent[view]) {
        recorded[at + RecordedStep.before + back] = views.items[view];
      }
    }
    return recorded;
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
