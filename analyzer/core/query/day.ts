import { firstWhere } from '../../../support/arrays.js';
import type { Label } from './select.js';

/**
 * The visits that began on one UTC day, oldest first, with all their recorded views. The columns at the top are by
 * visit. Views and events lie visit after visit, from the places that their `offsets` give. Ids are a Catalog's.
 */
export interface DayColumns extends Record<Label, Int32Array> {
  /** A hash of the session's id, by which a later copy takes its place. */
  key: Float64Array;
  start: Float64Array;
  implied: Uint8Array;
  /** These two follow from the views, and spare most questions a pass over them. */
  isOnePage: Uint8Array;
  engagedMs: Float64Array;
  views: {
    offsets: Uint32Array;
    items: Int32Array;
    /** How many views earlier the one lies that it was opened from. Zero where it names none. */
    back: Uint16Array;
    engagedMs: Uint32Array;
    /** As in Paths. */
    dwell: Uint8Array;
  };
  /** `viewsBefore` counts the views of its own visit. */
  events: { offsets: Uint32Array; name: Int32Array; viewsBefore: Uint16Array; value: Float64Array };
}

/** A day's visits from `first` up to `end`. */
export interface DayPart {
  day: DayColumns;
  first: number;
  end: number;
}

type Column = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float64Array;
type Columns = Record<string, Column>;

const columnsOf = (holder: object) =>
  Object.entries(holder).filter((entry): entry is [string, Column] => ArrayBuffer.isView(entry[1]));

export const bytesOfDay = (day: DayColumns): number =>
  [day, day.views, day.events].flatMap(columnsOf).reduce((bytes, [, column]) => bytes + column.byteLength, 0);

export const visitAt = ({ start }: DayColumns, time: number): number =>
  firstWhere(start.length, (visit) => start[visit] >= time);

function joinColumns(model: object, pieces: [holder: object, first: number, end: number][]): Columns {
  const length = pieces.reduce((sum, [, first, end]) => sum + end - first, 0);
  const joined: Columns = {};
  for (const [name, column] of columnsOf(model)) {
    joined[name] = new (column.constructor as new (length: number) => Column)(length);
    let at = 0;
    for (const [holder, first, end] of pieces) {
      joined[name].set((holder as Columns)[name].subarray(first, end), at);
      at += end - first;
    }
  }
  return joined;
}

/** One day made of these parts, of which there is at least one. */
function joinParts(parts: DayPart[]): DayColumns {
  const model = parts[0].day;
  const visits = joinColumns(
    model,
    parts.map(({ day, first, end }) => [day, first, end]),
  );
  const listsOf = (kind: 'views' | 'events') => {
    const offsets = new Uint32Array(visits.start.length + 1);
    let at = 0;
    for (const { day, first, end } of parts) {
      const own = day[kind].offsets;
      for (let visit = first; visit < end; visit++, at++)
        offsets[at + 1] = offsets[at] + own[visit + 1] - own[visit];
    }
    const { offsets: _, ...items } = model[kind];
    const pieces = parts.map(({ day, first, end }): [object, number, number] => [
      day[kind],
      day[kind].offsets[first],
      day[kind].offsets[end],
    ]);
    return { offsets, ...joinColumns(items, pieces) };
  };
  return { ...visits, views: listsOf('views'), events: listsOf('events') } as DayColumns;
}

/** The day without the visits that have these keys, and with the fresh ones in their places in time. */
export function withChanges(day: DayColumns, changed: ReadonlySet<number>, fresh: DayColumns): DayColumns {
  const parts: DayPart[] = [{ day, first: 0, end: 0 }];
  const take = (from: DayColumns, visit: number): void => {
    const last = parts[parts.length - 1];
    if (last.day === from && last.end === visit) last.end++;
    else parts.push({ day: from, first: visit, end: visit + 1 });
  };
  let next = 0;
  for (let visit = 0; visit < day.start.length; visit++) {
    if (changed.has(day.key[visit])) continue;
    while (next < fresh.start.length && fresh.start[next] < day.start[visit]) take(fresh, next++);
    take(day, visit);
  }
  while (next < fresh.start.length) take(fresh, next++);
  return parts.length === 1 && parts[0].end === day.start.length ? day : joinParts(parts);
}
