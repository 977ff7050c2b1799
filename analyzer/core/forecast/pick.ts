import { firstWhere } from '../../../support/arrays.js';
import type { Audience } from './audience.js';

type Journey = readonly number[];

/**
 * Picks journeys one by one, each the one that explains most of what is still unexplained.
 * A gain can only fall as others are picked, so only the leader's is worked out again.
 * `variantsOf` offers neighbours of a leader, which then compete too.
 */
export function pickJourneys(
  candidates: Iterable<Journey>,
  audience: Audience,
  count: number,
  variantsOf: (journey: Journey) => Journey[] = () => [],
): Journey[] {
  const met = new Set<string>();
  const entriesOf = (journeys: Iterable<Journey>) =>
    [...journeys]
      .filter((journey) => met.size < met.add(journey.join()).size)
      .map((journey) => ({ journey, gain: audience.gainOf(journey), round: picked.length, varied: false }));
  const picked: Journey[] = [];
  // The leader is last. Of equals, the earlier candidate leads.
  const queue = entriesOf(candidates)
    .reverse()
    .sort((a, b) => a.gain - b.gain);
  const enqueue = (entry: (typeof queue)[number]): void => {
    queue.splice(
      firstWhere(queue.length, (at) => queue[at].gain > entry.gain),
      0,
      entry,
    );
  };

  while (picked.length < count && queue.length > 0) {
    const leader = queue.pop()!;
    if (leader.round < picked.length) {
      enqueue({ ...leader, gain: audience.gainOf(leader.journey), round: picked.length });
    } else if (!leader.varied) {
      entriesOf(variantsOf(leader.journey)).forEach(enqueue);
      enqueue({ ...leader, varied: true });
    } else {
      audience.accept(leader.journey);
      picked.push(leader.journey);
    }
  }
  return picked;
}
