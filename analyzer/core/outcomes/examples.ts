import type { Random } from '../../../support/random.js';
import { Feature, FEATURE_COUNT } from './features.js';
import { sigmoid } from './odds.js';
import type { OutcomeExamples } from './replay.js';
import { Known } from './visits.js';

/** The first visits find hardly any trails, and are unlike those that will be forecast. */
const WARM_UP = 0.12;
/** A small site keeps up to this many times as many of its dull examples. */
const MOST_SHARE = 2;

/** Up to `most` examples to fit. Most misses where a miss was all but certain are left out, and the rest count for them. */
export function drawExamples(
  { count, features, outcome, weight }: OutcomeExamples,
  level: number,
  most: number,
  random: Random,
): OutcomeExamples {
  const first = Math.floor(WARM_UP * count);
  const interest = new Float32Array(count);
  let total = 0;
  for (let row = first; row < count; row++) {
    // Such a moment exists only because of its event, so it would bias a forecast that knows of none.
    if (level === Known.pages && features[row * FEATURE_COUNT + Feature.eventsHere]) continue;
    const chance = sigmoid(features[row * FEATURE_COUNT + Feature.pageOdds]);
    interest[row] = outcome[row] ? 1 : Math.min(1, 0.05 + 4 * chance);
    total += interest[row];
  }
  const share = Math.min(MOST_SHARE, most / total);
  const rows: number[] = [];
  const weights: number[] = [];
  // Evenly spaced draws vary less than independent ones.
  const owed = [random(), random()];
  for (let row = first; row < count; row++) {
    const chance = Math.min(1, share * interest[row]);
    if ((owed[outcome[row]] += chance) < 1) continue;
    owed[outcome[row]]--;
    rows.push(row);
    weights.push((weight[row] * Math.min(1, share)) / chance);
  }
  const drawn = new Float32Array(rows.length * FEATURE_COUNT);
  for (let at = 0, to = 0; at < rows.length; at++) {
    for (let from = rows[at] * FEATURE_COUNT, end = from + FEATURE_COUNT; from < end;)
      drawn[to++] = features[from++];
  }
  return {
    count: rows.length,
    features: drawn,
    outcome: new Uint8Array(rows.map((row) => outcome[row])),
    weight: new Float32Array(weights),
  };
}
