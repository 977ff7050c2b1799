import { indices, spread, sum } from '../../../../support/arrays.js';
import { seededRandom, shuffle } from '../../../../support/random.js';
import type { Examples } from './encoding.js';
import { initialWeights, Network, WEIGHT_COUNT } from './network.js';

export interface Fitting {
  examples: Examples[];
  /** Weights to go on from. */
  from?: Float64Array;
  passes: number;
  seed: number;
}

export interface Fitted {
  weights: Float64Array;
  /** The mean loss of the same few clicks, at the start and after each stretch of the fit. */
  loss: number[];
}

const BATCH = 32;
const LEARNING_RATE = 0.018;
const MOMENTUM = 0.9;
const SCALE_MOMENTUM = 0.995;
/** In clicks: how strongly the weights are held to where they began. It fades as a site's clicks grow. */
const L2_PENALTY = 3;
const STRETCHES = 20;
const CLICKS_WATCHED = 200;

/** Maximises the likelihood of the real clicks, by Adam with a falling rate. */
export function fitWeights({ examples, from, passes, seed }: Fitting): Fitted {
  const random = seededRandom(seed);
  const prior = initialWeights(random);
  const network = new Network((from ?? prior).slice());
  const { weights } = network;
  const order = examples.flatMap((choices) =>
    indices(choices.firstRow.length - 1).map((choice) => ({ choices, choice })),
  );
  const [gradient, velocity, scale] = indices(3).map(() => new Float64Array(WEIGHT_COUNT));
  const total = Math.floor(order.length * passes);
  const stretch = Math.max(BATCH, Math.floor(total / STRETCHES));
  const pull = (L2_PENALTY * BATCH) / order.length;
  const peakRate = from ? LEARNING_RATE / 3 : LEARNING_RATE;
  const watched = [...spread(order, CLICKS_WATCHED)];
  const lossNow = (): number =>
    sum(
      watched.map(({ choices, choice }) => {
        network.weigh(choices, choice);
        return -Math.log(network.chances[0] + 1e-12) / watched.length;
      }),
    );
  const loss = total > 0 ? [lossNow()] : [];

  for (let done = 1; done <= total; done++) {
    if ((done - 1) % order.length === 0) shuffle(order, random);
    const { choices, choice } = order[(done - 1) % order.length];
    network.learn(choices, choice, gradient, random);
    if (done % stretch === 0) loss.push(lossNow());
    if (done % BATCH !== 0) continue;
    const rate = peakRate * (1 - done / total) * Math.sqrt(1 - SCALE_MOMENTUM ** (done / BATCH));
    for (let at = 0; at < WEIGHT_COUNT; at++) {
      const slope = gradient[at] + pull * (weights[at] - prior[at]);
      velocity[at] = MOMENTUM * velocity[at] + (1 - MOMENTUM) * slope;
      scale[at] = SCALE_MOMENTUM * scale[at] + (1 - SCALE_MOMENTUM) * slope * slope;
      weights[at] -= (rate * velocity[at]) / (Math.sqrt(scale[at]) + 1e-6);
      gradient[at] = 0;
    }
  }
  return { weights, loss };
}
