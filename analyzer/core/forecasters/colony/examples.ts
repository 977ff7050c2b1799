import { withRoom } from '../../../../support/columns.js';
import { type Random, seededRandom } from '../../../../support/random.js';
import { NO_PARENT } from '../../traffic/index.js';
import { MEMORY } from './ant-state.js';
import type { Candidates } from './candidates.js';
import { type Examples, ExampleWriter } from './encoding.js';
import { ELSEWHERE, FeatureExtractor } from './extractor.js';
import { type Family, Feature, STEP_FEATURE_COUNT } from './features.js';
import { Trails } from './trails.js';
import type { TrainingData } from './training-data.js';
import { stepInto, stepOutAfter, TrainingIndex } from './training-index.js';

/** A run of sessions whose clicks are read against the trails as they stood before the first of them. */
export interface TimeSlice {
  from: number;
  to: number;
  /** The share of its clicks to learn from. */
  share: number;
}

export interface ExamplePlan {
  data: TrainingData;
  slices: TimeSlice[];
  seed: number;
  without: readonly Family[];
}

/** Of the candidates that were not taken, about this many are kept. */
const RIVALS = 14;
/** Some clicks are read as if their page were new, so that ants can cope with pages that are. */
const UNTRODDEN_SHARE = 0.05;
/** One very long visit must not outweigh many ordinary ones. */
const CLICKS_A_SESSION = 40;

/** A rough guess at a candidate's chance, so that the sample keeps the serious rivals. */
function roughChance({ values }: Candidates, candidate: number): number {
  const at = candidate * STEP_FEATURE_COUNT;
  const pheromone =
    values[at + Feature.step] + values[at + Feature.nearVisit] + values[at + Feature.borrowed] / 2;
  return Math.sqrt(
    0.0005 + pheromone + 0.004 * values[at + Feature.linked] + 0.1 * values[at + Feature.recency],
  );
}

let roughChances = new Float64Array(0);

/** The candidate taken, then some rivals. Each stands for those like it that were not kept, so the fit is unbiased. */
function sampleCandidates(
  candidates: Candidates,
  taken: number,
  random: Random,
): { candidate: number; chance: number }[] {
  const count = candidates.pages.length;
  roughChances = withRoom(roughChances, count);
  let total = 0;
  for (let candidate = 0; candidate < count; candidate++)
    total += roughChances[candidate] = roughChance(candidates, candidate);
  const chanceOf = (candidate: number): number =>
    candidate <= ELSEWHERE ? 1 : Math.min(1, (roughChances[candidate] * RIVALS) / total);
  const sample = [{ candidate: taken, chance: chanceOf(taken) }];
  for (let candidate = 0; candidate < count; candidate++) {
    const chance = chanceOf(candidate);
    if (candidate !== taken && random() < chance) sample.push({ candidate, chance });
  }
  return sample;
}

function readSlice(
  lookup: TrainingIndex,
  { from, to, share }: TimeSlice,
  seed: number,
  writer: ExampleWriter,
): Examples {
  const { views, parent } = lookup.data.columns;
  const extractor = new FeatureExtractor(new Trails(lookup, from));
  writer.clear();
  const random = seededRandom(seed, from);
  const readStep = (step: number): void => {
    if (random() >= share) return;
    const pages = lookup.pathTo(lookup.originOf(step), MEMORY);
    const addresses = pages.map((page) => lookup.addresses.ofPage[page]);
    const visit = { pages, addresses, untrodden: random() < UNTRODDEN_SHARE };
    const candidates = extractor.scan(visit);
    const taken = candidates.find(lookup.targetOf(step));
    const sample = sampleCandidates(candidates, taken < 0 ? ELSEWHERE : taken, random);
    extractor.inspect(
      visit,
      sample.map(({ candidate }) => candidates.pages[candidate]),
    );
    writer.beginChoice(candidates);
    for (const { candidate, chance } of sample) writer.addCandidate(candidates, candidate, -Math.log(chance));
  };
  for (let session = from; session < to; session++) {
    const [first, end] = [views.offsets[session], views.offsets[session + 1]];
    for (let view = first; view < Math.min(end, first + CLICKS_A_SESSION); view++) {
      if (parent[view] !== NO_PARENT) readStep(stepInto(view));
      if (view === end - 1) readStep(stepOutAfter(view));
    }
  }
  return writer.finish();
}

export function extractExamples(plan: ExamplePlan): Examples[] {
  const lookup = new TrainingIndex(plan.data);
  const writer = new ExampleWriter(plan.without);
  return plan.slices.map((slice) => readSlice(lookup, slice, plan.seed, writer));
}
