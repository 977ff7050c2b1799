import { sum } from '../../../../support/arrays.js';
import { type Random, seededRandom } from '../../../../support/random.js';
import { NO_PARENT } from '../../traffic/index.js';
import { MEMORY } from './ant-state.js';
import type { Options } from './candidates.js';
import { type Choices, ChoiceWriter } from './encoding.js';
import { Antennae, ELSEWHERE } from './extractor.js';
import { type Family, STEP_TERM_COUNT, Term } from './features.js';
import { Trails } from './trails.js';
import type { Ground } from './training-data.js';
import { Survey } from './training-index.js';

/** A run of sessions whose clicks are read against the trails as they stood before the first of them. */
export interface Period {
  from: number;
  to: number;
  /** The share of its clicks to learn from. */
  share: number;
}

export interface LessonPlan {
  ground: Ground;
  periods: Period[];
  seed: number;
  without: readonly Family[];
}

/** Of the options that were not taken, about this many are kept. */
const RIVALS = 16;
/** Some clicks are read as if their page were new, so that ants can cope with pages that are. */
const UNTRODDEN_SHARE = 0.05;
/** One very long visit must not outweigh many ordinary ones. */
const CLICKS_A_SESSION = 40;

/** A rough guess at an option's chance, so that the sample keeps the serious rivals. */
function promise({ readings }: Options, option: number): number {
  const at = option * STEP_TERM_COUNT;
  const scent = readings[at + Term.step] + readings[at + Term.nearVisit] + readings[at + Term.borrowed] / 2;
  return Math.sqrt(0.0005 + scent + 0.004 * readings[at + Term.linked] + 0.1 * readings[at + Term.recency]);
}

/** The option taken, then some rivals. Each stands for those like it that were not kept, so the fit is unbiased. */
function sampleOptions(
  options: Options,
  taken: number,
  random: Random,
): { option: number; chance: number }[] {
  const promises = options.pages.map((_, option) => promise(options, option));
  const scale = RIVALS / sum(promises);
  const chanceOf = (option: number): number =>
    option <= ELSEWHERE ? 1 : Math.min(1, promises[option] * scale);
  const sample = [{ option: taken, chance: chanceOf(taken) }];
  for (let option = 0; option < promises.length; option++) {
    if (option !== taken && random() < chanceOf(option)) sample.push({ option, chance: chanceOf(option) });
  }
  return sample;
}

function readPeriod(survey: Survey, { from, to, share }: Period, { seed, without }: LessonPlan): Choices {
  const { views, parent } = survey.ground.footprints;
  const antennae = new Antennae(new Trails(survey, from));
  const writer = new ChoiceWriter(without);
  const random = seededRandom(seed, from);
  const readStep = (step: number): void => {
    if (random() >= share) return;
    const pages = survey.pathTo(survey.originOf(step), MEMORY);
    const addresses = pages.map((page) => survey.addresses.ofPage[page]);
    const visit = { pages, addresses, untrodden: random() < UNTRODDEN_SHARE };
    const options = antennae.scan(visit);
    const taken = options.find(survey.targetOf(step));
    const sample = sampleOptions(options, taken < 0 ? ELSEWHERE : taken, random);
    antennae.inspect(
      visit,
      sample.map(({ option }) => options.pages[option]),
    );
    writer.beginChoice(options);
    for (const { option, chance } of sample) writer.addOption(options, option, -Math.log(chance));
  };
  for (let session = from; session < to; session++) {
    const [first, end] = [views.offsets[session], views.offsets[session + 1]];
    for (let view = first; view < Math.min(end, first + CLICKS_A_SESSION); view++) {
      if (parent[view] !== NO_PARENT) readStep(2 * view);
      if (view === end - 1) readStep(2 * view + 1);
    }
  }
  return writer.finish();
}

export function readLessons(plan: LessonPlan): Choices[] {
  const survey = new Survey(plan.ground);
  return plan.periods.map((period) => readPeriod(survey, period, plan));
}
