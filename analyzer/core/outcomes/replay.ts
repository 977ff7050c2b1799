import { SESSION_IDLE } from '../../../contract/session.js';
import { indices, sum } from '../../../support/arrays.js';
import { SECOND } from '../../../support/time.js';
import { CUE_COUNT } from './cues.js';
import { FEATURE_COUNT, FeatureReader } from './features.js';
import { OutcomeTrails } from './trails.js';
import { type Case, caseOf, type OutcomeQuestion, type VisitSample } from './visits.js';

/** The evaporating pheromone halves this many times over the traffic. */
const HALF_LIVES = 5;

/** Moments with what then happened, oldest first. */
export interface OutcomeExamples {
  count: number;
  /** Row after row of FEATURE_COUNT. */
  features: Float32Array;
  outcome: Uint8Array;
  weight: Float32Array;
}

/**
 * Goes through visits in order of time. Each reads the trails as they stood when it began, and lays its own
 * pheromone only once it is known to be over. So no example has seen its own outcome, or a later one.
 */
export class Replay {
  readonly examples: OutcomeExamples;
  private readonly trails = new OutcomeTrails();
  private readonly cases: Case[];
  /** By case: when it was known to be over, and its first example. */
  private readonly ends: number[];
  private readonly firstExample: number[] = [];
  private readonly inOrderOfEnd: number[];
  /** By example: its located cues. */
  private readonly cues: Int32Array;
  private laid = 0;

  constructor(
    question: OutcomeQuestion,
    private readonly sample: VisitSample,
  ) {
    this.cases = sample.sessions.map((session) => caseOf(question, session));
    this.ends = this.cases.map(
      ({ visit }) => visit.start + Math.max(0, visit.elapsed[visit.pages.length - 1]) * SECOND + SESSION_IDLE,
    );
    this.inOrderOfEnd = indices(this.cases.length).sort((a, b) => this.ends[a] - this.ends[b]);
    const total = sum(this.cases.map(({ moments }) => moments.length));
    this.cues = new Int32Array(total * CUE_COUNT);
    this.examples = {
      count: 0,
      features: new Float32Array(total * FEATURE_COUNT),
      outcome: new Uint8Array(total),
      weight: new Float32Array(total),
    };
  }

  /** Adds the examples of the sessions before this one, and gives the trails that all of those leave. */
  until(session: number): OutcomeTrails {
    const { cases, ends, inOrderOfEnd, firstExample } = this;
    while (this.sample.sessions[firstExample.length] < session) {
      const { start } = cases[firstExample.length].visit;
      while (ends[inOrderOfEnd[this.laid]] < start) this.lay(this.trails, inOrderOfEnd[this.laid++]);
      this.read(firstExample.length);
    }
    const complete = this.trails.copy();
    for (const index of inOrderOfEnd.slice(this.laid))
      if (index < firstExample.length) this.lay(complete, index);
    return complete;
  }

  private cuesOf(example: number): Int32Array {
    return this.cues.subarray(example * CUE_COUNT, (example + 1) * CUE_COUNT);
  }

  private read(index: number): void {
    const { examples } = this;
    const reader = new FeatureReader(this.trails, this.cases[index].visit);
    this.firstExample.push(examples.count);
    for (const moment of this.cases[index].moments) {
      reader.read(moment, true, this.cuesOf(examples.count));
      examples.features.set(reader.features, examples.count * FEATURE_COUNT);
      examples.outcome[examples.count] = Number(moment.happened);
      examples.weight[examples.count++] = this.sample.weights[index];
    }
  }

  private lay(trails: OutcomeTrails, index: number): void {
    const cues = this.cases[index].moments.map((_, at) => this.cuesOf(this.firstExample[index] + at));
    trails.evaporate(HALF_LIVES / this.cases.length);
    trails.lay(this.cases[index], cues, this.sample.weights[index]);
  }
}
