import { SESSION_IDLE } from '../../../contract/session.js';
import { indices } from '../../../support/arrays.js';
import { SECOND } from '../../../support/time.js';
import { CUE_COUNT } from './cues.js';
import { FEATURE_COUNT, FeatureReader } from './features.js';
import { OutcomeTrails } from './trails.js';
import { type Case, caseOf, mostMomentsOf, type OutcomeQuestion, type VisitSample } from './visits.js';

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
  /** By place in the sample: when the visit was known to be over. */
  private readonly ends: Float64Array;
  private readonly inOrderOfEnd: number[];
  /** The visits that have been read and not yet laid, with the located cues of each moment. */
  private readonly open = new Map<number, { past: Case; cues: Int32Array[] }>();
  private readonly spareCues: Int32Array[] = [];
  private readCount = 0;
  private laidCount = 0;

  constructor(
    private readonly question: OutcomeQuestion,
    private readonly sample: VisitSample,
  ) {
    const { start, elapsed, views } = question.traffic;
    this.ends = new Float64Array(sample.sessions.length);
    let total = 0;
    for (const [index, session] of sample.sessions.entries()) {
      this.ends[index] =
        start[session] + Math.max(0, elapsed[views.offsets[session + 1] - 1]) * SECOND + SESSION_IDLE;
      total += mostMomentsOf(question, session);
    }
    this.inOrderOfEnd = indices(this.ends.length).sort((a, b) => this.ends[a] - this.ends[b]);
    this.examples = {
      count: 0,
      features: new Float32Array(total * FEATURE_COUNT),
      outcome: new Uint8Array(total),
      weight: new Float32Array(total),
    };
  }

  /** Adds the examples of the sessions before this one, and gives the trails that all of those leave. */
  until(session: number): OutcomeTrails {
    const { ends, inOrderOfEnd, open, sample } = this;
    while (sample.sessions[this.readCount] < session) {
      const start = this.question.traffic.start[sample.sessions[this.readCount]];
      while (ends[inOrderOfEnd[this.laidCount]] < start) {
        const index = inOrderOfEnd[this.laidCount++];
        this.lay(this.trails, index);
        for (const cues of open.get(index)!.cues) this.spareCues.push(cues);
        open.delete(index);
      }
      this.read(this.readCount++);
    }
    const complete = this.trails.copy();
    for (const index of inOrderOfEnd.slice(this.laidCount)) if (open.has(index)) this.lay(complete, index);
    return complete;
  }

  private read(index: number): void {
    const { examples } = this;
    const past = caseOf(this.question, this.sample.sessions[index]);
    const reader = new FeatureReader(this.trails, past.visit);
    const cues = past.moments.map((moment) => {
      const located = reader.read(moment, true, this.spareCues.pop() ?? new Int32Array(CUE_COUNT));
      examples.features.set(reader.features, examples.count * FEATURE_COUNT);
      examples.outcome[examples.count] = Number(moment.happened);
      examples.weight[examples.count++] = this.sample.weights[index];
      return located;
    });
    this.open.set(index, { past, cues });
  }

  private lay(trails: OutcomeTrails, index: number): void {
    const { past, cues } = this.open.get(index)!;
    trails.evaporate(HALF_LIVES / this.ends.length);
    trails.lay(past, cues, this.sample.weights[index]);
  }
}
