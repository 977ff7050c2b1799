import { largest } from './arrays.js';
import { Sequences } from './sequences.js';

/** The data of `Sequences`, which is what survives a trip to another thread or into a stored model. */
export type Lists = Pick<Sequences, 'offsets' | 'items'>;

/** Lists whose items each carry a number. */
export interface SparseRows extends Lists {
  values: Float32Array;
}

export function sparseRows(rows: readonly (readonly [item: number, value: number])[][]): SparseRows {
  const { offsets, items } = Sequences.from(rows.map((row) => row.map(([item]) => item)));
  const values = new Float32Array(items.length);
  let at = 0;
  for (const row of rows) for (const [, value] of row) values[at++] = value;
  return { offsets, items, values };
}

/** For each key, the positions in `keys` that hold it, in rising order. Negative keys are left out. */
export function positionsByKey(keys: Int32Array, keyCount: number): Sequences {
  const offsets = new Uint32Array(keyCount + 1);
  for (let at = 0; at < keys.length; at++) if (keys[at] >= 0) offsets[keys[at] + 1]++;
  for (let key = 0; key < keyCount; key++) offsets[key + 1] += offsets[key];
  const free = offsets.slice();
  const positions = new Int32Array(offsets[keyCount]);
  for (let at = 0; at < keys.length; at++) if (keys[at] >= 0) positions[free[keys[at]]++] = at;
  return new Sequences(offsets, positions);
}

/** For each position in `items`, the list that it belongs to. */
export function ownersOf({ offsets, items }: Lists): Int32Array {
  const owners = new Int32Array(items.length);
  for (let list = 0; list < offsets.length - 1; list++) {
    for (let at = offsets[list]; at < offsets[list + 1]; at++) owners[at] = list;
  }
  return owners;
}

/** For each item, the lists that hold it, once for each time that they do. */
export function invert(lists: Lists, itemCount: number): Sequences {
  const owners = ownersOf(lists);
  const { offsets, items } = positionsByKey(lists.items, itemCount);
  return new Sequences(
    offsets,
    items.map((at) => owners[at]),
  );
}

/** Sums weights by id, and starts afresh in time proportional to the ids it has met. */
export class Tally {
  readonly weights: Float64Array;
  readonly ids: number[] = [];

  constructor(idCount: number) {
    this.weights = new Float64Array(idCount);
  }

  /** The weight must be above zero. */
  add(id: number, weight: number): void {
    if (this.weights[id] === 0) this.ids.push(id);
    this.weights[id] += weight;
  }

  /** Gives the heaviest first, and empties the tally. */
  drain(limit = Infinity): [id: number, weight: number][] {
    const { ids, weights } = this;
    const heaviest = largest(ids, limit, (id) => weights[id]).map((id): [number, number] => [
      id,
      weights[id],
    ]);
    for (const id of ids) weights[id] = 0;
    ids.length = 0;
    return heaviest;
  }
}
