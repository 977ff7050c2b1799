/** Numbers names from zero, in the order they are first met. */
export class Interner {
  readonly names: string[] = [];
  private readonly ids = new Map<string, number>();

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.idOf(name);
  }

  get size(): number {
    return this.names.length;
  }

  /** The name's id, which is a new one if the name is. */
  idOf(name: string): number {
    let id = this.ids.get(name);
    if (id === undefined) {
      id = this.names.push(name) - 1;
      this.ids.set(name, id);
    }
    return id;
  }

  find(name: string): number | undefined {
    return this.ids.get(name);
  }
}

/** Turns indexes in `names` into the ids that `target` has for them, each when it is first met. */
export function translator(names: readonly string[], target: Pick<Interner, 'idOf'>): (id: number) => number {
  const ids = new Int32Array(names.length).fill(-1);
  return (id) => (ids[id] < 0 ? (ids[id] = target.idOf(names[id])) : ids[id]);
}
