import { Matcher } from '../cluster/similarity.js';
import { WalkIndex } from '../cluster/walk-index.js';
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

  constructor(
    private readonly distinct: Pick<DistinctWalks, 'walks' | 'weights'>,
    pageCount: number,
  ) {
    this.index = new WalkIndex(distinct.walks, pageCount, THRESHOLDS[0]);
    this.matcher = new Matcher(pageCount);
    this.explained = new Float32Array(distinct.walks.count);
  }

  /** The weight that a journey would newly explain, summed over the thresholds. */
  gainOf(journey: readonly number[]): number {
    const { explained } = this;
    const { weights } = this.distinct;
    let gain = 0;
    this.forEachLike(journey, (walk, similarity) => {
      gain += weights[walk] * Math.max(0, worthOf(similarity) - explained[walk]);
    });
    return gain;
  }

  accept(journey: readonly number[]): void {
    this.forEachLike(journey, (walk, similarity) => {
      this.explained[walk] = Math.max(this.explained[walk], worthOf(similarity));
    });
  }

  /** Visits each walk that reaches the lowest threshold. */
  private forEachLike(journey: readonly number[], meet: (walk: number, similarity: number) => void): void {
    const matcher = this.matcher.setPattern(journey);
    const toBeat = THRESHOLDS[0] - 1e-9;
    this.index.search(journey, toBeat, (walk) => {
      const similarity = matcher.similarityToWalk(this.distinct.walks, walk);
      if (similarity > toBeat) meet(walk, similarity);
      return toBeat;
    });
  }
}
