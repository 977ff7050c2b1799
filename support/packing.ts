// Bytes for a value that holds typed arrays: a length, a JSON header, then each array on an 8-byte boundary.
const ARRAY_TYPES = { Uint8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };
const LENGTH_BYTES = 4;

interface ArrayReference {
  $array: keyof typeof ARRAY_TYPES;
  at: number;
  bytes: number;
}

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

export function pack(value: unknown): Uint8Array {
  const arrays: [at: number, bytes: Uint8Array][] = [];
  let size = 0;
  const json = JSON.stringify(value, (_key, item: unknown) => {
    if (!ArrayBuffer.isView(item)) return item;
    const at = size;
    arrays.push([at, new Uint8Array(item.buffer, item.byteOffset, item.byteLength)]);
    size += aligned(item.byteLength);
    return { $array: item.constructor.name, at, bytes: item.byteLength };
  });
  const header = new TextEncoder().encode(json);
  const body = aligned(LENGTH_BYTES + header.length);
  const packed = new Uint8Array(body + size);
  new DataView(packed.buffer).setUint32(0, header.length, true);
  packed.set(header, LENGTH_BYTES);
  for (const [at, bytes] of arrays) packed.set(bytes, body + at);
  return packed;
}

export function unpack(packed: Uint8Array): unknown {
  const headerLength = new DataView(packed.buffer, packed.byteOffset, packed.length).getUint32(0, true);
  const json = new TextDecoder().decode(packed.subarray(LENGTH_BYTES, LENGTH_BYTES + headerLength));
  const body = aligned(LENGTH_BYTES + headerLength);
  // A reviver would be called for each of a model's many names, and takes several times as long.
  const revive = (item: unknown): unknown => {
    if (typeof item !== 'object' || item === null) return item;
    if (!('$array' in item)) {
      const holder = item as Record<string | number, unknown>;
      for (const key of Array.isArray(item) ? item.keys() : Object.keys(item))
        if (typeof holder[key] === 'object') holder[key] = revive(holder[key]);
      return item;
    }
    const { $array, at, bytes } = item as ArrayReference;
    if (body + at + bytes > packed.length) throw new RangeError('The data is cut short.');
    return new ARRAY_TYPES[$array](new Uint8Array(packed.subarray(body + at, body + at + bytes)).buffer);
  };
  return revive(JSON.parse(json));
}
