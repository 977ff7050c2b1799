/** The value that would be at `rank` if the values were sorted, largest first. It reorders them. */
function quickselect(values: Float64Array, rank: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[rank];
    let [left, right] = [low, high];
    while (left <= right) {
      while (values[left] > pivot) left++;
      while (values[right] < pivot) right--;
      if (left > right) break;
      const held = values[left];
      values[left++] = values[right];
      values[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank];
}

/** Up to this many are found faster by keeping them in order all along. */
const FEW = 40;

function largestFew<Item>(items: readonly Item[], limit: number, scoreOf: (item: Item) => number): Item[] {
  const kept: Item[] = [];
  const scores: number[] = [];
  for (let index = 0; index < items.length; index++) {
    const score = scoreOf(items[index]);
    if (kept.length >= limit && !(score > scores[limit - 1])) continue;
    let at = Math.min(kept.length, limit - 1);
    for (; at > 0 && score > scores[at - 1]; at--) {
      kept[at] = kept[at - 1];
      scores[at] = scores[at - 1];
    }
    kept[at] = items[index];
    scores[at] = score;
  }
  return kept;
}

/** The items with the largest scores, largest first. Ties keep their order. */
export function largest<Item>(
  items: readonly Item[],
  limit: number,
  scoreOf: (item: Item) => number,
): Item[] {
  if (limit <= FEW) return largestFew(items, limit, scoreOf);
  const scores = new Float64Array(items.length);
  for (let index = 0; index < items.length; index++) scores[index] = scoreOf(items[index]);
  const bar = items.length > limit ? quickselect(scores.slice(), Math.max(0, limit - 1)) : -Infinity;
  const kept: number[] = [];
  for (let index = 0; index < items.length; index++) if (scores[index] >= bar) kept.push(index);
  return kept
    .sort((a, b) => scores[b] - scores[a] || a - b)
    .slice(0, limit)
    .map((index) => items[index]);
}

export function indices(count: number): number[] {
  const all: number[] = [];
  for (let index = 0; index < count; index++) all.push(index);
  return all;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** At most `limit` of the items, evenly spread. */
export function spread<Item>(items: readonly Item[], limit: number): readonly Item[] {
  if (items.length <= limit) return items;
  return indices(limit).map((index) => items[Math.floor((index * items.length) / limit)]);
}

/** The first index below `count` at which `isPast` holds, given that it holds from there on. */
export function firstWhere(count: number, isPast: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** For how many of the indexes from `first` up to `end` it holds. */
export function countWhere(holds: (index: number) => boolean, first: number, end: number): number {
  let count = 0;
  for (let index = first; index < end; index++) if (holds(index)) count++;
  return count;
}
