import type { DistinctWalks } from '../traffic/walks.js';
import type { Matcher } from './similarity.js';

/** The member with the largest summed similarity to all of them (section 3.1.3); of equals, the first. */
export function medoidOf(
  members: readonly number[],
  { walks, weights }: DistinctWalks,
  matcher: Matcher,
): number {
  const totals = members.map((walk) => weights[walk]);
  let best = 0;
  for (let a = 0; a < members.length; a++) {
    matcher.setWalk(walks, members[a]);
    for (let b = a + 1; b < members.length; b++) {
      const similarity = matcher.similarityToWalk(walks, members[b]);
      totals[a] += weights[members[b]] * similarity;
      totals[b] += weights[members[a]] * similarity;
    }
    if (totals[a] > totals[best] + 1e-9) best = a;
  }
  return members[best];
}
