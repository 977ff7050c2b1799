import { sum } from '../../../support/arrays.js';
import { type IdColumn } from '../../../support/columns.js';
import { Interner, translator } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import { NO_PARENT } from '../traffic/index.js';
import type { DayPart } from './day.js';
import { type Paths, toDwell } from './paths.js';
import { sectionOfPages } from './places.js';
import { type Label, LABELS } from './select.js';
import type { SiteCatalog } from './traffic-count.js';

/** The views and events of these visits, with each reload made part of the view that it repeats. */
function layOut(parts: readonly DayPart[], visits: number) {
  const countOf = (kind: 'views' | 'events') =>
    sum(parts.map(({ day, first, end }) => day[kind].offsets[end] - day[kind].offsets[first]));
  const [mostViews, events] = [countOf('views'), countOf('events')];
  const [offsets, eventOffsets] = [new Uint32Array(visits + 1), new Uint32Array(visits + 1)];
  const [items, parent, dwell] = [
    new Int32Array(mostViews),
    new Int32Array(mostViews),
    new Uint8Array(mostViews),
  ];
  const [name, nextView, value] = [new Int32Array(events), new Int32Array(events), new Float64Array(events)];
  /** By position in the visit in hand: the view that it became, and how many there were before it. */
  const [viewOf, countBefore]: number[][] = [[], []];
  let [session, count, event] = [0, 0, 0];
  for (const { day, first, end } of parts) {
    const { views: recorded, events: sent } = day;
    for (let visit = first; visit < end; visit++) {
      const entry = recorded.offsets[visit];
      const length = recorded.offsets[visit + 1] - entry;
      for (let position = 0; position < length; position++) {
        const page = recorded.items[entry + position];
        const back = recorded.back[entry + position];
        const from = position === 0 ? NO_PARENT : back === 0 ? count - 1 : viewOf[position - back];
        let view = count;
        countBefore[position] = count;
        if (from !== NO_PARENT && items[count - 1] === page) view = count - 1;
        else if (from !== NO_PARENT && items[from] === page) view = from;
        else {
          items[count] = page;
          parent[count++] = from;
        }
        dwell[view] = toDwell(dwell[view] + recorded.dwell[entry + position]);
        viewOf[position] = view;
      }
      countBefore[length] = count;
      for (let at = sent.offsets[visit]; at < sent.offsets[visit + 1]; at++, event++) {
        name[event] = sent.name[at];
        nextView[event] = countBefore[sent.viewsBefore[at]];
        value[event] = sent.value[at];
      }
      offsets[++session] = count;
      eventOffsets[session] = event;
    }
  }
  return {
    views: new Sequences(offsets, items.subarray(0, count)),
    parent: parent.subarray(0, count),
    dwell: dwell.subarray(0, count),
    events: { offsets: eventOffsets, name, nextView, value },
  };
}

/** Gives the views ids among their own pages alone, so that no answer depends on which other days are in memory. */
function renumber(items: Int32Array, { names }: Interner): Interner {
  const pages = new Interner();
  const idOf = translator(names, pages);
  for (let view = 0; view < items.length; view++) items[view] = idOf(items[view]);
  return pages;
}

/** The visits of some days, oldest first, as a run would keep them. They are in no group or cluster. */
export function pathsOfDays(parts: readonly DayPart[], catalog: SiteCatalog): Paths {
  const { labels, sections, goals, skimSeconds } = catalog;
  const visits = sum(parts.map(({ first, end }) => end - first));
  const { events, ...steps } = layOut(parts, visits);
  const pages = renumber(steps.views.items, catalog.pages);
  const joined = <Column extends IdColumn>(name: Label | 'implied', column: Column): Column => {
    let at = 0;
    for (const { day, first, end } of parts) {
      column.set(day[name].subarray(first, end), at);
      at += end - first;
    }
    return column;
  };
  const LabelColumn = labels.size < 2 ** 16 ? Uint16Array : Uint32Array;
  const none = new Uint8Array(visits);
  return {
    ...steps,
    ...(Object.fromEntries(LABELS.map((label) => [label, joined(label, new LabelColumn(visits))])) as Record<
      Label,
      IdColumn
    >),
    pages,
    labels,
    skimSeconds,
    implied: joined('implied', new Uint8Array(visits)),
    events: { ...events, names: catalog.events.names },
    sections: {
      names: [...sections.names],
      ofPage: new Int32Array(sectionOfPages({ pages, sections })),
      isFolded: Uint8Array.from(sections.names, (name) => Number(catalog.foldedSections.includes(name))),
    },
    titles: pages.names.map((page) => catalog.titleOf(page) ?? ''),
    goals: [...goals],
    groups: [],
    group: none,
    cluster: none,
    days: [],
    broken: [],
  };
}
