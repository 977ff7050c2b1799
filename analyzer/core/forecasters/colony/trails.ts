import { firstWhere, largest } from '../../../../support/arrays.js';
import type { Sequences } from '../../../../support/sequences.js';
import { NO_PARENT } from '../../traffic/index.js';
import { Popularity } from './popularity.js';
import type { Survey } from './training-index.js';

/** The kinds of pheromone between one page and another. Each is a share of its kind's total from the page. */
export const Scent = {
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
export const SCENTS = 9;

/** One real step from a page: where it led, and what kind of visit took it. */
export const Print = { target: 0, entry: 1, group: 2, before: 3 } as const;
export const PAGES_BEFORE = 5;
export const PRINT_SIZE = Print.before + PAGES_BEFORE;
export const NO_PAGE = -1;

/** The pheromone around one page. */
export interface Trail {
  /** Strongest first. `scents` holds SCENTS numbers for each. */
  pages: Int32Array;
  scents: Float32Array;
  steps: number;
  /** The latest steps, PRINT_SIZE numbers for each. */
  prints: Int32Array;
}

export const NO_TRAIL: Trail = {
  pages: new Int32Array(),
  scents: new Float32Array(),
  steps: 0,
  prints: new Int32Array(),
};

// Bounds on the work for a busy page. Each keeps the latest.
const STEPS_READ = 20_000;
const VIEWS_READ = 2000;
const STEPS_BORROWED = 50;
const PRINTS_KEPT = 1500;
const PAGES_KEPT = 150;
const REACH = 5;
const DOORS = 3;
const LENDERS = 10;

/** The pheromone that the first `sessions` real visits have laid. A page's trail is read when first asked for. */
export class Trails {
  readonly popularity: Popularity;
  private readonly trails: (Trail | undefined)[];
  /** By page: where its steps and views so far end in the survey's lists. */
  private readonly stepsEnd: Uint32Array;
  private readonly viewsEnd: Uint32Array;
  private readonly laid: Float64Array;
  private readonly totals = new Float64Array(SCENTS);
  private readonly isTouched: Uint8Array;
  private touched: number[] = [];

  constructor(
    readonly survey: Survey,
    sessions: number,
  ) {
    this.popularity = new Popularity(survey, sessions);
    this.trails = Array.from({ length: survey.pageCount });
    const endView = survey.ground.footprints.views.offsets[sessions];
    this.stepsEnd = endsBelow(survey.stepsFromPage, 2 * endView);
    this.viewsEnd = endsBelow(survey.viewsOfPage, endView);
    this.laid = new Float64Array((survey.pageCount + 1) * SCENTS);
    this.isTouched = new Uint8Array(survey.pageCount + 1);
  }

  around(page: number): Trail {
    return page < this.survey.pageCount ? (this.trails[page] ??= this.read(page)) : NO_TRAIL;
  }

  private read(page: number): Trail {
    const { survey, laid, totals, popularity } = this;
    const steps = latest(survey.stepsFromPage, page, this.stepsEnd, STEPS_READ);
    for (const step of steps) {
      const [target, session] = [survey.targetOf(step), survey.sessionOfView[step >> 1]];
      this.lay(target, Scent.step, 1);
      this.lay(target, Scent.slow, popularity.slowlyFaded[session]);
      this.lay(target, Scent.fast, popularity.quicklyFaded[session]);
    }
    for (const view of latest(survey.viewsOfPage, page, this.viewsEnd, VIEWS_READ)) this.layAround(view);
    this.borrowForPage(page);

    // One imagined visit that went elsewhere keeps a lone step from looking certain.
    for (let scent = 0; scent < SCENTS; scent++) totals[scent]++;
    const pages = largest(this.touched, PAGES_KEPT, (other) => {
      let strength = (2 * laid[other * SCENTS]) / totals[Scent.step];
      for (let scent = 1; scent < SCENTS; scent++) strength += laid[other * SCENTS + scent] / totals[scent];
      return strength;
    });
    const scents = new Float32Array(pages.length * SCENTS);
    for (let at = 0; at < pages.length; at++) {
      for (let scent = 0; scent < SCENTS; scent++)
        scents[at * SCENTS + scent] = laid[pages[at] * SCENTS + scent] / totals[scent];
    }
    for (const other of this.touched) {
      this.isTouched[other] = 0;
      for (let scent = 0; scent < SCENTS; scent++) laid[other * SCENTS + scent] = 0;
    }
    this.touched = [];
    totals.fill(0);
    return {
      pages: new Int32Array(pages),
      scents,
      steps: steps.length,
      prints: this.printsOf(steps.subarray(-PRINTS_KEPT)),
    };
  }

  private lay(page: number, scent: number, amount: number): void {
    if (!this.isTouched[page]) this.touched.push(page);
    this.isTouched[page] = 1;
    this.laid[page * SCENTS + scent] += amount;
    this.totals[scent] += amount;
  }

  private layAround(view: number): void {
    const { views, parent } = this.survey.ground.footprints;
    const session = this.survey.sessionOfView[view];
    if (parent[view] !== NO_PARENT) this.lay(views.items[parent[view]], Scent.reverse, 1);
    const last = Math.min(view + REACH, views.offsets[session + 1] - 1);
    for (let other = Math.max(view - REACH, views.offsets[session]); other <= last; other++) {
      const distance = Math.abs(other - view);
      if (distance > 1)
        this.lay(views.items[other], other > view ? Scent.later : Scent.earlier, 2 / distance);
    }
  }

  /** A page that few have seen leans on the steps from pages like it. */
  private borrowForPage(page: number): void {
    const { ground, addresses, pageCount } = this.survey;
    const strength = (other: number): number =>
      this.laid[other * SCENTS + Scent.step] + this.laid[other * SCENTS + Scent.reverse];
    const joined = this.touched.filter((other) => other < pageCount && strength(other) > 0);
    for (const lender of largest(joined, LENDERS, strength))
      this.borrow(lender, Scent.twoSteps, strength(lender) / 2);
    const { offsets, items, values } = ground.text.similar;
    for (let at = offsets[page]; at < offsets[page + 1]; at++)
      this.borrow(items[at], Scent.borrowed, values[at]);
    const { place } = addresses.ofPage[page];
    for (const lender of addresses.pagesInOrder.slice(Math.max(0, place - DOORS), place + DOORS + 1)) {
      if (lender !== page)
        this.borrow(lender, Scent.nextDoor, 1 / Math.abs(addresses.ofPage[lender].place - place));
    }
  }

  private borrow(lender: number, scent: number, weight: number): void {
    const { stepsFromPage, targetsFromPage } = this.survey;
    const end = this.stepsEnd[lender];
    const first = Math.max(stepsFromPage.offsets[lender], end - STEPS_BORROWED);
    const amount = (10 * weight) / (end - first + 5);
    for (let at = first; at < end; at++) this.lay(targetsFromPage[at], scent, amount);
  }

  private printsOf(steps: Int32Array): Int32Array {
    const { survey } = this;
    const { views, parent, group } = survey.ground.footprints;
    const prints = new Int32Array(steps.length * PRINT_SIZE).fill(NO_PAGE);
    for (let index = 0, at = 0; index < steps.length; index++, at += PRINT_SIZE) {
      const session = survey.sessionOfView[steps[index] >> 1];
      prints[at + Print.target] = survey.targetOf(steps[index]);
      prints[at + Print.entry] = views.items[views.offsets[session]];
      prints[at + Print.group] = group[session];
      let view = parent[survey.originOf(steps[index])];
      for (let back = 0; back < PAGES_BEFORE && view !== NO_PARENT; back++, view = parent[view]) {
        prints[at + Print.before + back] = views.items[view];
      }
    }
    return prints;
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
