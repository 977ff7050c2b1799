/** Counts by name. */
export class Counter extends Map<string, number> {
  add(name: string, count = 1): void {
    if (count > 0) this.set(name, this.of(name) + count);
  }

  addAll(counts: Iterable<[name: string, count: number]>): void {
    for (const [name, count] of counts) this.add(name, count);
  }

  of(name: string): number {
    return this.get(name) ?? 0;
  }

  /** Equal counts go by name, so that the order of counting changes nothing. */
  largestFirst(): [name: string, count: number][] {
    return [...this].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));
  }

  toRecord(): Record<string, number> {
    return Object.fromEntries(this.largestFirst());
  }
}
