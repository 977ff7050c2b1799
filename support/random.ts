import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Gives a number from 0 up to 1. */
export type Random = () => number;

/** Each list of integers, such as a run's seed and a cluster's index, gives a stream of its own. */
export function seededRandom(...seeds: number[]): Random {
  let mixed = 0x9e3779b9;
  for (const seed of seeds) {
    mixed = Math.imul(mixed ^ seed, 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
    mixed ^= mixed >>> 13;
  }
  const generator = xoroshiro128plus(mixed);
  // The first outputs of this generator still resemble its seed.
  for (let warmUp = 0; warmUp < 8; warmUp++) generator.next();
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** Draws an index with a chance in proportion to its weight. */
export function pickWeighted(weights: ArrayLike<number>, random: Random, count = weights.length): number {
  let total = 0;
  for (let index = 0; index < count; index++) total += weights[index];
  let remaining = random() * total;
  for (let index = 0; index < count - 1; index++) {
    remaining -= weights[index];
    if (remaining < 0) return index;
  }
  return count - 1;
}

export function shuffle<Items extends { length: number; [index: number]: unknown }>(
  items: Items,
  random: Random,
): Items {
  for (let index = items.length - 1; index > 0; index--) {
    const other = Math.floor(random() * (index + 1));
    const item = items[index];
    items[index] = items[other];
    items[other] = item;
  }
  return items;
}
