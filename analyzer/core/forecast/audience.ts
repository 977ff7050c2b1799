import { Matcher } from '../cluster/similarity.js';
import { WalkIndex } from '../cluster/walk-index.js';
import type { Route } from '../traffic/routes.js';
import type { DistinctWalks } from '../traffic/walks.js';

/** A journey explains a visit at a threshold if their similarity reaches it. */
export const THRESHOLDS = [0.5, 0.6, 0.7] as const;
/** Similarities are ratios of small integers, and 3/5 must reach 0.6. */
export const reaches = (similarity: number, threshold: number): boolean => similarity >= threshold - 1e-9;

/** How many of the thresholds a similarity reaches. */
export function levelOf(similarity: number): number {
  let level = 0;
  while (level < THRESHOLDS.length && reaches(similarity, THRESHOLDS[level])) level++;
  return level;
}

/** An owner would rather read the very journey that was walked than one that is only much like it. */
const EXACT_BONUS = 0.5;
const worthOf = (similarity: number): number => levelOf(similarity) + (similarity === 1 ? EXACT_BONUS : 0);

/** The walks that journeys are meant to explain, and how well those picked so far do. */
export class Audience {
  private readonly index: WalkIndex;
  private readonly matcher: Matcher;
  private readonly explained: Float32Array;
  /** By journey: the walks that it could still explain better, each followed by twice its worth to them. */
  private readonly prospects = new Map<Route, Int32Array>();

  constructor(
    private readonly distinct: Pick<DistinctWalks, 'walks' | 'weights'>,
    pageCount: number,
  ) {
    this.index = new WalkIndex(distinct.walks, pageCount, THRESHOLDS[0]);
    this.matcher = new Matcher(pageCount);
    this.explained = new Float32Array(distinct.walks.count);
  }

  /** The weight that a journey would newly explain, summed over the thresholds. */
  gainOf(journey: Route): number {
    const { explained } = this;
    const { weights } = this.distinct;
    const prospects = this.prospectsOf(journey);
    let [gain, kept] = [0, 0];
    for (let at = 0; at < prospects.length; at += 2) {
      const walk = prospects[at];
      const more = prospects[at + 1] / 2 - explained[walk];
      if (more <= 0) continue;
      gain += weights[walk] * more;
      prospects[kept++] = walk;
      prospects[kept++] = prospects[at + 1];
    }
    this.prospects.set(journey, prospects.subarray(0, kept));
    return gain;
  }

  accept(journey: Route): void {
    const prospects = this.prospectsOf(journey);
    for (let at = 0; at < prospects.length; at += 2)
      this.explained[prospects[at]] = Math.max(this.explained[prospects[at]], prospects[at + 1] / 2);
  }

  /** At first, each walk that reaches the lowest threshold. */
  private prospectsOf(journey: Route): Int32Array {
    const known = this.prospects.get(journey);
    if (known) return known;
    const matcher = this.matcher.setPattern(journey);
    const toBeat = THRESHOLDS[0] - 1e-9;
    const found: number[] = [];
    this.index.search(journey, toBeat, (walk) => {
      const similarity = matcher.similarityToWalk(this.distinct.walks, walk);
      if (similarity > toBeat) found.push(walk, 2 * worthOf(similarity));
      return toBeat;
    });
    return new Int32Array(found);
  }
}
