import { NO_PARENT } from '../../traffic/index.js';
import type { Candidates } from './candidates.js';
import { Feature } from './features.js';
import type { TrainingIndex } from './training-index.js';

const NO_PAGE = -1;
const PAGES_BEFORE = 5;
/** All steps to one page by one group, and those of them that were their visit's first. */
const Total = { target: 0, group: 1, steps: 2, firstSteps: 3 } as const;
const TOTAL_SIZE = 4;
/** A step that was not its visit's first: where it led, and the pages that came before it, the latest first. */
const Later = { target: 0, entry: 1, before: 2 } as const;
const LATER_SIZE = Later.before + PAGES_BEFORE;
// Local constants are compiled into the loops; imported ones would be loaded on every turn.
const { groupTrail, sameEntry, secondOrder, secondOrderCount, thirdOrder, kindred } = Feature;

/** The latest real steps from a page, with what kind of visit took each. */
export interface RecordedSteps {
  totals: Int32Array;
  later: Int32Array;
  /** By later step: a bit for each of its pages. Most steps share none with a visit, and are passed over. */
  signatures: Int32Array;
}

export const NO_STEPS: RecordedSteps = {
  totals: new Int32Array(),
  later: new Int32Array(),
  signatures: new Int32Array(),
};

const bitOf = (page: number): number => 1 << (page & 31);

export class StepRecorder {
  /** By target, then group: one past its place among the totals being made. */
  private readonly placeOfTotal: Int32Array;

  constructor(private readonly lookup: TrainingIndex) {
    this.placeOfTotal = new Int32Array((lookup.pageCount + 1) * lookup.data.appeal.length);
  }

  record(steps: Int32Array): RecordedSteps {
    if (steps.length === 0) return NO_STEPS;
    const { lookup, placeOfTotal } = this;
    const { views, parent, group } = lookup.data.columns;
    const groups = lookup.data.appeal.length;
    const totals: number[] = [];
    const later: number[] = [];
    const signatures: number[] = [];
    for (let index = 0; index < steps.length; index++) {
      const session = lookup.sessionOf(steps[index]);
      const target = lookup.targetOf(steps[index]);
      const total =
        (placeOfTotal[target * groups + group[session]] ||= totals.push(target, group[session], 0, 0)) -
        TOTAL_SIZE;
      totals[total + Total.steps]++;
      let view = parent[lookup.originOf(steps[index])];
      if (view === NO_PARENT) {
        totals[total + Total.firstSteps]++;
        continue;
      }
      const entry = views.items[views.offsets[session]];
      let signature = bitOf(entry);
      later.push(target, entry);
      for (let back = 0; back < PAGES_BEFORE; back++) {
        later.push(view === NO_PARENT ? NO_PAGE : views.items[view]);
        if (view === NO_PARENT) continue;
        signature |= bitOf(views.items[view]);
        view = parent[view];
      }
      signatures.push(signature);
    }
    for (let at = 0; at < totals.length; at += TOTAL_SIZE)
      placeOfTotal[totals[at + Total.target] * groups + totals[at + Total.group]] = 0;
    // One buffer, since each costs far more than its bytes.
    const all = new Int32Array(totals.length + later.length + signatures.length);
    all.set(totals);
    all.set(later, totals.length);
    all.set(signatures, totals.length + later.length);
    return {
      totals: all.subarray(0, totals.length),
      later: all.subarray(totals.length, totals.length + later.length),
      signatures: all.subarray(totals.length + later.length),
    };
  }
}

/**
 * The steps taken from this page by visits like this one.
 * `kinship` is by page id plus one: how much it says of a visit that it has seen that page too.
 */
export function addKindredFeatures(
  candidates: Candidates,
  { totals, later, signatures }: RecordedSteps,
  visit: readonly number[],
  groupChances: Float64Array,
  kinship: Float32Array,
): void {
  const previous = visit.at(-2) ?? NO_PAGE;
  const beforeThat = visit.at(-3) ?? NO_PAGE;
  const entry = visit[0];
  let ofGroup = 0;
  let ofEntry = 0;
  let ofSecond = 0;
  let ofThird = 0;
  let ofKin = 0;
  const addAlike = (target: number, steps: number, hasEntry: boolean, order: number): void => {
    if (hasEntry) {
      candidates.add(target, sameEntry, steps);
      ofEntry += steps;
    }
    if (order < 2) return;
    candidates.add(target, secondOrder, steps);
    candidates.add(target, secondOrderCount, steps);
    ofSecond += steps;
    if (order < 3) return;
    candidates.add(target, thirdOrder, steps);
    ofThird += steps;
  };

  const isAtEntry = entry === visit[visit.length - 1];
  for (let at = 0; at < totals.length; at += TOTAL_SIZE) {
    const chance = totals[at + Total.steps] * groupChances[totals[at + Total.group]];
    candidates.add(totals[at + Total.target], groupTrail, chance);
    ofGroup += chance;
    if (isAtEntry)
      addAlike(totals[at + Total.target], totals[at + Total.firstSteps], true, previous === NO_PAGE ? 3 : 1);
  }
  let signature = bitOf(entry);
  for (let at = 1; at < visit.length - 1; at++) signature |= bitOf(visit[at]);
  for (let step = 0; step < signatures.length; step++) {
    if ((signatures[step] & signature) === 0) continue;
    const at = step * LATER_SIZE;
    const before = at + Later.before;
    const order = later[before] !== previous ? 1 : later[before + 1] !== beforeThat ? 2 : 3;
    addAlike(later[at + Later.target], 1, later[at + Later.entry] === entry, order);
    let shared = 0;
    for (let back = 0; back < PAGES_BEFORE; back++) shared += kinship[later[before + back] + 1];
    if (shared === 0) continue;
    candidates.add(later[at + Later.target], kindred, shared * shared);
    ofKin += shared * shared;
  }
  candidates.scale(secondOrder, 1 / (ofSecond + 1));
  candidates.scale(thirdOrder, 1 / (ofThird + 1));
  candidates.scale(sameEntry, 1 / (ofEntry + 1));
  candidates.scale(groupTrail, 1 / (ofGroup + 1));
  candidates.scale(kindred, 1 / (ofKin + 1));
  candidates.situation[Feature.secondOrderSteps] = ofSecond;
}
