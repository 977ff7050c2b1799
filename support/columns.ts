type Column = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

const kindOf = <Kind extends Column>(column: Kind) =>
  column.constructor as new (size: number | ArrayBufferLike) => Kind;

/** The column itself if it is long enough, and otherwise a longer copy. */
export function withRoom<Kind extends Column>(column: Kind, length: number): Kind {
  if (length <= column.length) return column;
  const larger = new (kindOf(column))(2 * length);
  larger.set(column);
  return larger;
}

/** A copy that other threads can read without one of their own. */
export function shared<Kind extends Column>(column: Kind): Kind {
  const copy = new (kindOf(column))(new SharedArrayBuffer(column.byteLength));
  copy.set(column);
  return copy;
}

/** An empty list for each column that is yet to be filled. */
export const lists = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, [] as number[]])) as Record<Name, number[]>;

export type IdColumn = Uint8Array | Uint16Array | Uint32Array;

/** The same whole numbers, in as few bytes each as the largest takes. */
export function narrow(values: Int32Array | Uint32Array): IdColumn {
  let largest = 0;
  for (let index = 0; index < values.length; index++) if (values[index] > largest) largest = values[index];
  if (largest < 2 ** 8) return new Uint8Array(values);
  return largest < 2 ** 16 ? new Uint16Array(values) : new Uint32Array(values);
}
