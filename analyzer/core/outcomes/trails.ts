import { indices, largest } from '../../../support/arrays.js';
import { Cue, CUE_COUNT, NO_CUE, PLACES } from './cues.js';
import { logit, sigmoid } from './odds.js';
import { type Case, Known, LEVELS } from './visits.js';

/** What a cue's trail holds. The trail of row `r` is `values[r * WIDTH + field]`. */
export const Trail = {
  /** Page entries that had the cue, and those of them after which the outcome happened. */
  entries: 0,
  hits: 1,
  /** The same, evaporating. */
  freshEntries: 2,
  freshHits: 3,
  /** The outcome's pheromone, the weaker the more steps ahead it lay. */
  near: 4,
  /** How much further those visits went, and how many had an event yet to come. */
  onward: 5,
  active: 6,
  /** What the cue adds to the page's log odds, and how sure that is. */
  lift: 7,
  precision: 8,
} as const;
const WIDTH = 9;

/** In entries: how strongly a rate is drawn to that of a broader cue. */
const PULL = 20;
/** What is left of the `near` pheromone with each step back from the outcome. */
const FADING = 0.6;

export interface StoredTrails {
  /** By row. Row 0 is NO_CUE's, and stays empty. */
  cues: Int32Array;
  values: Float32Array;
  /** Over all entries, in the fields of a trail. */
  site: Float64Array;
}

const COUNTED = [
  Cue.landing,
  Cue.folder,
  Cue.anyPage,
  Cue.page,
  Cue.step,
  Cue.entry,
  Cue.source,
  Cue.sourcePage,
];
const VARIANCES = Float64Array.from(PLACES, ({ variance }) => variance);
const LEVEL_ENDS = indices(LEVELS).map((level) => PLACES.findLastIndex(({ known }) => known <= level) + 1);

/** The pheromone that visits have laid for one outcome, by cue. */
export class OutcomeTrails {
  private values: Float32Array;
  readonly site: Float64Array;
  private cues: Int32Array;
  private count: number;
  /** Open addressing, from a cue to its row. */
  private table = new Int32Array(0);
  /** Later deposits are made larger, which is evaporation without a pass over every trail. */
  private freshness = 1;
  private readonly doubts = new Float64Array(CUE_COUNT);

  constructor(stored?: StoredTrails) {
    this.cues = stored?.cues ?? new Int32Array(1024);
    this.values = stored?.values ?? new Float32Array(this.cues.length * WIDTH);
    this.site = stored?.site ?? new Float64Array(WIDTH);
    this.count = stored?.cues.length ?? 1;
    this.index();
  }

  private index(): void {
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(2 * this.cues.length)));
    for (let row = 1; row < this.count; row++) this.table[this.slotOf(this.cues[row])] = row;
  }

  private slotOf(cue: number): number {
    const { table, cues } = this;
    let slot = (cue >>> 8) & (table.length - 1);
    while (table[slot] !== 0 && cues[table[slot]] !== cue) slot = (slot + 1) & (table.length - 1);
    return slot;
  }

  private rowFor(cue: number): number {
    const slot = this.slotOf(cue);
    if (this.table[slot] !== 0) return this.table[slot];
    const row = (this.table[slot] = this.count++);
    this.cues[row] = cue;
    if (this.count === this.cues.length) {
      const { cues, values } = this;
      (this.cues = new Int32Array(2 * cues.length)).set(cues);
      (this.values = new Float32Array(2 * values.length)).set(values);
      this.index();
    }
    return row;
  }

  /** Replaces each cue with where its trail begins in `values`. An unknown cue gets an empty trail, its own if `adds`. */
  locate(cues: Int32Array, adds = false): void {
    for (let place = 0; place < CUE_COUNT; place++) {
      const cue = cues[place];
      if (cue !== NO_CUE) cues[place] = WIDTH * (adds ? this.rowFor(cue) : this.table[this.slotOf(cue)]);
    }
  }

  entries(trail: number): number {
    return this.values[trail + Trail.entries];
  }

  siteRate(field: number = Trail.hits): number {
    return (this.site[field] + 0.5) / (this.site[Trail.entries] + 1);
  }

  /** A field's mean over a trail's entries, drawn to `prior` where they are few. */
  rate(trail: number, field: number, prior: number, pull = PULL): number {
    return (this.values[trail + field] + pull * prior) / (this.values[trail + Trail.entries] + pull);
  }

  freshRate(trail: number, prior: number, pull = PULL): number {
    const { values, freshness } = this;
    return (
      (values[trail + Trail.freshHits] + pull * freshness * prior) /
      (values[trail + Trail.freshEntries] + pull * freshness)
    );
  }

  /** The page's mean of a field. A page that few have seen takes after its folder. */
  pageRate(trails: Int32Array, field: number): number {
    const landing = this.rate(trails[Cue.landing], field, this.siteRate(field), 2);
    return this.rate(trails[Cue.page], field, this.rate(trails[Cue.folder], field, landing));
  }

  /** What an owner has without a model: each page's own rate, with landings counted apart. */
  countedRate(trails: Int32Array): number {
    return this.rate(
      trails[Cue.page],
      Trail.hits,
      this.rate(trails[Cue.landing], Trail.hits, this.siteRate()),
    );
  }

  /** The summed lifts of the places from `from` up to `to`. */
  lift(trails: Int32Array, from: number, to: number): number {
    let total = 0;
    for (let place = from; place < to; place++) total += this.values[trails[place] + Trail.lift];
    return total;
  }

  levelLift(trails: Int32Array, level: number): number {
    return this.lift(trails, level === 0 ? 0 : LEVEL_ENDS[level - 1], LEVEL_ENDS[level]);
  }

  evaporate(halfLives: number): void {
    this.freshness *= 2 ** halfLives;
  }

  /** Lays a finished visit back along its path. `trails` has the located cues of each of its moments. */
  lay({ visit, moments, isGoal }: Case, trails: Int32Array[], weight: number): void {
    // A visit's moments all end the same way for a goal, so together they are little more than one witness.
    const share = isGoal ? moments.length ** -0.7 : 1;
    for (const [at, moment] of moments.entries()) this.adjustLifts(trails[at], moment, weight * share);
    const lastEvent = visit.events.at(-1)?.nextView ?? 0;
    const lastView = moments.at(-1)?.view ?? 0;
    for (const [at, { view, isEntering, happened }] of moments.entries()) {
      if (!isEntering) continue;
      const hit = happened ? weight : 0;
      const near = (isGoal ? hit : weight) * FADING ** (lastView - view);
      const onward = weight * (1 - 0.5 ** (visit.pages.length - 1 - view));
      const active = lastEvent > view ? weight : 0;
      // The site's totals take it first.
      for (let counted = -1; counted < COUNTED.length; counted++) {
        const values = counted < 0 ? this.site : this.values;
        const trail = counted < 0 ? 0 : trails[at][COUNTED[counted]];
        if (counted >= 0 && trail === 0) continue;
        values[trail + Trail.entries] += weight;
        values[trail + Trail.hits] += hit;
        values[trail + Trail.freshEntries] += weight * this.freshness;
        values[trail + Trail.freshHits] += hit * this.freshness;
        values[trail + Trail.near] += near;
        values[trail + Trail.onward] += onward;
        values[trail + Trail.active] += active;
      }
    }
  }

  /**
   * One step of online Bayesian logistic regression: the cues share the error, the least certain taking most.
   * Each level corrects those before it, so that their lifts stand alone where no more is known.
   */
  private adjustLifts(
    trails: Int32Array,
    { happened, isEntering }: Case['moments'][number],
    weight: number,
  ): void {
    const { values, doubts } = this;
    let odds = logit(this.pageRate(trails, Trail.hits));
    for (let level = 0, from = 0; level < LEVELS; from = LEVEL_ENDS[level++]) {
      const to = LEVEL_ENDS[level];
      odds += this.lift(trails, from, to);
      // By its pages alone, a moment after an event is the page's entry over again.
      if (level === Known.pages && !isEntering) continue;
      const chance = sigmoid(odds);
      const curvature = weight * chance * (1 - chance);
      let doubt = 0;
      for (let place = from; place < to; place++) {
        if (trails[place] === 0) continue;
        doubts[place] = VARIANCES[place] / (1 + VARIANCES[place] * values[trails[place] + Trail.precision]);
        doubt += doubts[place];
      }
      const step = (weight * (Number(happened) - chance)) / (1 + curvature * doubt);
      for (let place = from; place < to; place++) {
        if (trails[place] === 0) continue;
        values[trails[place] + Trail.lift] += doubts[place] * step;
        values[trails[place] + Trail.precision] += curvature;
      }
    }
  }

  copy(): OutcomeTrails {
    const copy = new OutcomeTrails({
      cues: this.cues.slice(0, this.count),
      values: this.values.slice(0, this.count * WIDTH),
      site: this.site.slice(),
    });
    copy.freshness = this.freshness;
    return copy;
  }

  /** Keeps the `most` trails that have the most evidence. */
  store(most: number): StoredTrails {
    const evidence = (row: number): number =>
      this.values[row * WIDTH + Trail.precision] + this.values[row * WIDTH + Trail.hits];
    const laid = indices(this.count).filter((row) => evidence(row) > 0);
    const rows = [0, ...(laid.length > most ? largest(laid, most, evidence) : laid)];
    const values = new Float32Array(rows.length * WIDTH);
    for (const [at, row] of rows.entries()) {
      for (let field = 0; field < WIDTH; field++)
        values[at * WIDTH + field] = this.values[row * WIDTH + field];
      values[at * WIDTH + Trail.freshEntries] /= this.freshness;
      values[at * WIDTH + Trail.freshHits] /= this.freshness;
    }
    return { cues: Int32Array.from(rows, (row) => this.cues[row]), values, site: this.site.slice() };
  }
}
