import { indices } from '../../../support/arrays.js';
import { type Random, shuffle } from '../../../support/random.js';
import { Feature, FEATURE_COUNT } from './features.js';
import { sigmoid } from './odds.js';
import type { OutcomeExamples } from './replay.js';

const HIDDEN_UNITS = 8;
const BATCH = 32;
const MOST_PASSES = 6;
const LEARNING_RATE = 0.007;
const MOMENTUM = 0.9;
const SCALE_MOMENTUM = 0.995;
/** In examples: how strongly weights are held to zero, where the forecast is the page's own rate. */
const L2_PENALTY = { direct: 150, hidden: 25, intercept: 1 };
/** Added to a feature's variance, so that one which hardly varies is not blown up. */
const LEAST_VARIANCE = 0.08;

/** A logistic regression with a few hidden units beside it, over the first `mean.length` features. */
export interface OutcomeNetwork {
  mean: Float64Array;
  scale: Float64Array;
  /** The range of each feature in training. */
  least: Float32Array;
  most: Float32Array;
  /** A row of inputs and a constant for the direct sum, one such row for each hidden unit, and then their outputs. */
  weights: Float64Array;
}

const inputs = new Float64Array(FEATURE_COUNT + 1);
const sums = new Float64Array(HIDDEN_UNITS + 1);

/** Gives the network's output, and leaves its working in `inputs` and `sums`. */
function forward({ mean, scale, weights }: OutcomeNetwork, features: Float32Array, offset: number): number {
  const width = mean.length + 1;
  for (let at = 0; at < mean.length; at++) inputs[at] = (features[offset + at] - mean[at]) * scale[at];
  inputs[mean.length] = 1;
  // Three rows at a time, so that the processor need not wait for each sum in turn.
  for (let unit = 0; unit <= HIDDEN_UNITS; unit += 3) {
    let a = 0;
    let b = 0;
    let c = 0;
    for (let at = 0, weight = unit * width; at < width; at++, weight++) {
      a += weights[weight] * inputs[at];
      b += weights[weight + width] * inputs[at];
      c += weights[weight + 2 * width] * inputs[at];
    }
    sums[unit] = a;
    sums[unit + 1] = b;
    sums[unit + 2] = c;
  }
  let odds = sums[0];
  for (let unit = 1; unit <= HIDDEN_UNITS; unit++)
    if (sums[unit] > 0) odds += sums[unit] * weights[(HIDDEN_UNITS + 1) * width + unit - 1];
  return odds;
}

const bounded = new Float32Array(FEATURE_COUNT);

/**
 * What the network adds to the page's log odds. Its weights mean nothing beyond what training saw, such as a
 * source on a site that had none, so features are held to that range.
 */
export function networkOdds(network: OutcomeNetwork, features: Float32Array): number {
  const { least, most } = network;
  for (let at = 0; at < least.length; at++)
    bounded[at] = Math.min(most[at], Math.max(least[at], features[at]));
  return forward(network, bounded, 0);
}

/** Adds the gradient of the example that `forward` saw last. */
function addGradient({ mean, weights }: OutcomeNetwork, error: number, gradient: Float64Array): void {
  const width = mean.length + 1;
  const outputs = (HIDDEN_UNITS + 1) * width - 1;
  for (let unit = 0; unit <= HIDDEN_UNITS; unit++) {
    if (unit > 0 && sums[unit] <= 0) continue;
    const delta = unit > 0 ? error * weights[outputs + unit] : error;
    if (unit > 0) gradient[outputs + unit] += error * sums[unit];
    for (let at = 0, weight = unit * width; at < width; at++, weight++)
      gradient[weight] += delta * inputs[at];
  }
}

function initialNetwork({ count, features }: OutcomeExamples, known: number, random: Random): OutcomeNetwork {
  const [mean, squares] = [new Float64Array(known), new Float64Array(known)];
  const [least, most] = [features.slice(0, known), features.slice(0, known)];
  for (let row = 0; row < count; row++) {
    for (let at = 0; at < known; at++) {
      const value = features[row * FEATURE_COUNT + at];
      mean[at] += value;
      squares[at] += value * value;
      if (value < least[at]) least[at] = value;
      if (value > most[at]) most[at] = value;
    }
  }
  for (let at = 0; at < known; at++) mean[at] /= count;
  const outputs = (HIDDEN_UNITS + 1) * (known + 1);
  return {
    mean,
    least,
    most,
    scale: squares.map((square, at) => (square / count - mean[at] ** 2 + LEAST_VARIANCE) ** -0.5),
    weights: Float64Array.from({ length: outputs + HIDDEN_UNITS }, (_, at) =>
      at <= known ? 0 : at < outputs ? 0.4 * (random() - 0.5) : 0.1 * (-1) ** at,
    ),
  };
}

/** Maximises the likelihood of the outcomes from the first `known` features, by Adam with a falling rate. */
export function fitNetwork(
  examples: OutcomeExamples,
  known: number,
  mostSteps: number,
  random: Random,
): OutcomeNetwork {
  const { count, features, outcome, weight } = examples;
  const network = initialNetwork(examples, known, random);
  const { weights } = network;
  const [gradient, velocity, scale] = indices(3).map(() => new Float64Array(weights.length));
  const { direct, hidden, intercept } = L2_PENALTY;
  const pulls = weights.map(
    (_, at) => ((at < known ? direct : at > known ? hidden : intercept) * BATCH) / count,
  );
  const order = new Int32Array(count).map((_, row) => row);
  const total = Math.min(mostSteps, MOST_PASSES * count);
  for (let done = 1; done <= total; done++) {
    if ((done - 1) % count === 0) shuffle(order, random);
    const row = order[(done - 1) % count];
    const offset = row * FEATURE_COUNT;
    const chance = sigmoid(features[offset + Feature.pageOdds] + forward(network, features, offset));
    addGradient(network, weight[row] * (chance - outcome[row]), gradient);
    if (done % BATCH !== 0) continue;
    const rate = LEARNING_RATE * (1 - done / total) * Math.sqrt(1 - SCALE_MOMENTUM ** (done / BATCH));
    for (let at = 0; at < weights.length; at++) {
      const slope = gradient[at] + pulls[at] * weights[at];
      velocity[at] = MOMENTUM * velocity[at] + (1 - MOMENTUM) * slope;
      scale[at] = SCALE_MOMENTUM * scale[at] + (1 - SCALE_MOMENTUM) * slope * slope;
      weights[at] -= (rate * velocity[at]) / (Math.sqrt(scale[at]) + 1e-6);
      gradient[at] = 0;
    }
  }
  return network;
}
