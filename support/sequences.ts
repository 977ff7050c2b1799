import { firstWhere } from './arrays.js';

/** Many lists of integers in two flat arrays: list `i` is `items[offsets[i] .. offsets[i + 1])`. */
export class Sequences {
  constructor(
    readonly offsets: Uint32Array,
    readonly items: Int32Array,
  ) {}

  static from(lists: readonly ArrayLike<number>[]): Sequences {
    const offsets = new Uint32Array(lists.length + 1);
    for (let index = 0; index < lists.length; index++)
      offsets[index + 1] = offsets[index] + lists[index].length;
    const items = new Int32Array(offsets[lists.length]);
    for (let index = 0; index < lists.length; index++) items.set(lists[index], offsets[index]);
    return new Sequences(offsets, items);
  }

  /** Restores the methods of a copy that came from another thread or from a stored model. */
  static revive({ offsets, items }: Pick<Sequences, 'offsets' | 'items'>): Sequences {
    return new Sequences(offsets, items);
  }

  get count(): number {
    return this.offsets.length - 1;
  }

  lengthOf(index: number): number {
    return this.offsets[index + 1] - this.offsets[index];
  }

  /** The list that holds a position of `items`. */
  indexAt(position: number): number {
    return firstWhere(this.count, (index) => this.offsets[index + 1] > position);
  }

  /** A view, not a copy. */
  at(index: number): Int32Array {
    return this.items.subarray(this.offsets[index], this.offsets[index + 1]);
  }
}
