import { indices, spread } from '../../../support/arrays.js';
import { type Random, shuffle } from '../../../support/random.js';
import { Feature, FEATURE_COUNT } from './features.js';
import { sigmoid } from './odds.js';
import type { OutcomeExamples } from './replay.js';

const DEPTH = 5;
const LEAVES = 2 ** DEPTH;
const BINS = 32;
/** How many features, drawn at random, compete for each level of a tree. */
const FEATURES_TRIED = 3;
/** The learning rates of all trees sum to this, so fewer trees take larger steps. */
const TOTAL_RATE = 7;
/** In curvature: how strongly a leaf is held to zero. */
const L2_PENALTY = 30;
/** Each tree chooses its cuts on one example in this many, and its leaves on them all. */
const STRIDE = 2;
const VALUES_SORTED = 600;

/** Gradient-boosted oblivious trees: each level of a tree asks one question, so a leaf is a number of DEPTH bits. */
export interface Trees {
  /** DEPTH of each for every tree. */
  feature: Int32Array;
  threshold: Float32Array;
  /** LEAVES for every tree. */
  leaves: Float32Array;
}

/** What the trees add to the page's log odds. */
export function treeOdds({ feature, threshold, leaves }: Trees, features: Float32Array): number {
  let odds = 0;
  for (let tree = 0; tree * DEPTH < feature.length; tree++) {
    let leaf = 0;
    for (let at = tree * DEPTH; at < (tree + 1) * DEPTH; at++)
      leaf = 2 * leaf + Number(features[feature[at]] > threshold[at]);
    odds += leaves[tree * LEAVES + leaf];
  }
  return odds;
}

/** A feature cut at its quantiles. An example's bin is the number of cuts that lie below its value. */
interface Column {
  feature: number;
  cuts: Float32Array;
  bins: Uint8Array;
}

/** A binary search over BINS cuts, with no branch to mispredict. */
function binOf(value: number, cuts: Float32Array): number {
  let bin = 0;
  for (let step = BINS / 2; step > 0; step >>= 1) bin += step * Number(value > cuts[bin + step - 1]);
  return bin;
}

function columnsOf({ count, features }: OutcomeExamples): Column[] {
  const some = spread(indices(count), VALUES_SORTED);
  const columns = indices(FEATURE_COUNT).flatMap((feature) => {
    const sorted = new Float32Array(some.map((row) => features[row * FEATURE_COUNT + feature])).sort();
    const quantiles = indices(BINS - 1).map((bin) => sorted[Math.floor(((bin + 1) * sorted.length) / BINS)]);
    const cuts = Float32Array.from(new Set(quantiles)).filter((cut) => cut < sorted[sorted.length - 1]);
    return cuts.length > 0 ? [{ feature, cuts, bins: new Uint8Array(count) }] : [];
  });
  const padded = columns.map(({ cuts }) =>
    Float32Array.from({ length: BINS }, (_, at) => cuts[at] ?? Infinity),
  );
  // Row by row, as the features lie in memory.
  for (let row = 0; row < count; row++) {
    for (let at = 0; at < columns.length; at++)
      columns[at].bins[row] = binOf(features[row * FEATURE_COUNT + columns[at].feature], padded[at]);
  }
  return columns;
}

/** Pairs of slope and curvature, by leaf and then by bin. */
const histogram = new Float64Array(2 * LEAVES * BINS);

/** The cut of a column that lowers the loss most when it splits each of the first `leaves` leaves. */
function bestCut(column: Column, leafOf: Uint8Array, leaves: number, slopes: Float64Array, start: number) {
  const { bins, cuts } = column;
  histogram.fill(0, 0, 2 * leaves * BINS);
  for (let row = start; row < bins.length; row += STRIDE) {
    const at = 2 * (leafOf[row] * BINS + bins[row]);
    histogram[at] += slopes[2 * row];
    histogram[at + 1] += slopes[2 * row + 1];
  }
  const gains = new Float64Array(cuts.length);
  for (let leaf = 0; leaf < leaves; leaf++) {
    const first = 2 * leaf * BINS;
    const last = first + 2 * cuts.length;
    for (let at = first + 2; at < last + 2; at++) histogram[at] += histogram[at - 2];
    for (let cut = 0, at = first; at < last; cut++, at += 2) {
      gains[cut] +=
        histogram[at] ** 2 / (histogram[at + 1] + L2_PENALTY) +
        (histogram[last] - histogram[at]) ** 2 / (histogram[last + 1] - histogram[at + 1] + L2_PENALTY);
    }
  }
  const gain = Math.max(...gains);
  return { column, cut: gains.indexOf(gain), gain };
}

function writeSlopes(
  { count, outcome, weight }: OutcomeExamples,
  odds: Float64Array,
  slopes: Float64Array,
): void {
  for (let row = 0; row < count; row++) {
    const chance = sigmoid(odds[row]);
    slopes[2 * row] = weight[row] * (outcome[row] - chance);
    slopes[2 * row + 1] = weight[row] * chance * (1 - chance);
  }
}

function split(leafOf: Uint8Array, bins: Uint8Array, cut: number): void {
  for (let row = 0; row < bins.length; row++) leafOf[row] = 2 * leafOf[row] + ((cut - bins[row]) >>> 31);
}

/** Sets each leaf by a Newton step, and moves its examples' odds by that. */
function fitLeaves(
  leaves: Float32Array,
  leafOf: Uint8Array,
  slopes: Float64Array,
  rate: number,
  odds: Float64Array,
): void {
  histogram.fill(0, 0, 2 * LEAVES);
  for (let row = 0; row < leafOf.length; row++) {
    histogram[2 * leafOf[row]] += slopes[2 * row];
    histogram[2 * leafOf[row] + 1] += slopes[2 * row + 1];
  }
  for (let leaf = 0; leaf < LEAVES; leaf++)
    leaves[leaf] = (rate * histogram[2 * leaf]) / (histogram[2 * leaf + 1] + L2_PENALTY);
  for (let row = 0; row < leafOf.length; row++) odds[row] += leaves[leafOf[row]];
}

export function fitTrees(examples: OutcomeExamples, wanted: number, random: Random): Trees {
  const { count, features } = examples;
  const columns = columnsOf(examples);
  const size = columns.length > 0 ? wanted : 0;
  const trees: Trees = {
    feature: new Int32Array(size * DEPTH),
    threshold: new Float32Array(size * DEPTH),
    leaves: new Float32Array(size * LEAVES),
  };
  const odds = new Float64Array(count).map((_, row) => features[row * FEATURE_COUNT + Feature.pageOdds]);
  const slopes = new Float64Array(2 * count);
  const leafOf = new Uint8Array(count);
  for (let tree = 0; tree < size; tree++) {
    writeSlopes(examples, odds, slopes);
    leafOf.fill(0);
    for (let level = 0; level < DEPTH; level++) {
      const { column, cut } = shuffle(columns, random)
        .slice(0, FEATURES_TRIED)
        .map((tried) => bestCut(tried, leafOf, 2 ** level, slopes, tree % STRIDE))
        .reduce((best, other) => (other.gain > best.gain ? other : best));
      trees.feature[tree * DEPTH + level] = column.feature;
      trees.threshold[tree * DEPTH + level] = column.cuts[cut];
      split(leafOf, column.bins, cut);
    }
    fitLeaves(
      trees.leaves.subarray(tree * LEAVES, (tree + 1) * LEAVES),
      leafOf,
      slopes,
      TOTAL_RATE / size,
      odds,
    );
  }
  return trees;
}
