// A large site's sessions are laid out a part at a time and then joined, so that only one part is ever held as objects.
import { renamer } from '../../../contract/page/renaming.js';
import { indices, sum } from '../../../support/arrays.js';
import { type IdColumn, narrow } from '../../../support/columns.js';
import { Interner, translator } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import { type BuildOptions, layOutSessions, MOST_PAGES } from './build.js';
import type { Drafts } from './drafts.js';
import { type BrokenStep, type Census, OTHER_PAGES, type SetAsideReason, type Traffic } from './index.js';
import { sectionsOf } from './sections.js';
import type { ShapeUses } from './shape-use.js';
import { addSetAside, sift } from './sift.js';
import { datedWithTheRest } from './strays.js';

const NO_LIMIT = { count: Infinity, characters: Infinity };
const LEFT_OUT = -1;

/** Some sessions, oldest first, with their pages named as they were read. */
export interface CensusPart
  extends
    Pick<Census, 'start' | 'implied' | 'events' | 'broken' | 'prefetch' | 'setAside' | 'uncounted'>,
    Record<'page' | 'source' | 'channel' | 'campaign' | 'device', IdColumn> {
  pages: string[];
  labels: string[];
  offsets: Uint32Array;
}

/** Which dates are strays, and what a page is called, shows only in the whole. `uses` gathers what decides the latter. */
export function partOf(drafts: Drafts, { snapshot }: BuildOptions, uses: ShapeUses): CensusPart {
  const sifted = sift(drafts, snapshot, ({ length }) => ({ first: 0, end: length }));
  uses.follow(drafts, sifted.sessions, sifted.tellsApart);
  const whole = layOutSessions(drafts, sifted, (page) => page, { snapshot, mostPages: NO_LIMIT });
  const { start, implied, events, broken, prefetch, setAside, uncounted } = whole;
  return {
    start,
    implied,
    events,
    broken,
    prefetch,
    setAside,
    uncounted,
    pages: whole.pages.names,
    labels: whole.labels.names,
    offsets: whole.views.offsets,
    page: narrow(whole.views.items),
    source: narrow(whole.source),
    channel: narrow(whole.channel),
    campaign: narrow(whole.campaign),
    device: narrow(whole.device),
  };
}

function eachInOrder(parts: readonly CensusPart[], meet: (part: number, session: number) => void): void {
  const next = parts.map(() => 0);
  const nextStart = Float64Array.from(parts, ({ start }) => start[0] ?? Infinity);
  for (let left = sum(parts.map(({ start }) => start.length)); left > 0; left--) {
    let earliest = 0;
    for (let part = 1; part < parts.length; part++)
      if (nextStart[part] < nextStart[earliest]) earliest = part;
    meet(earliest, next[earliest]++);
    nextStart[earliest] = parts[earliest].start[next[earliest]] ?? Infinity;
  }
}

/** Names pages as the sample does. Those that it never saw are rare, and are told apart while there is room. */
class PageIds {
  readonly pages = new Interner();
  readonly folded = new Set<string>();
  readonly nameOf: (page: string) => string;
  private readonly room: typeof MOST_PAGES;

  constructor(
    private readonly sample: Traffic,
    most: typeof MOST_PAGES,
  ) {
    const { size, names } = sample.pages;
    this.nameOf = renamer(sample);
    this.room = {
      count: most.count - size,
      characters: most.characters - sum(names.map(({ length }) => length)),
    };
  }

  idOf(page: string): number {
    const { pages, room } = this;
    const name = this.nameOf(page);
    if ((pages.find(name) ?? this.sample.pages.find(name)) !== undefined) return pages.idOf(name);
    if (--room.count >= 0 && (room.characters -= name.length) >= 0) return pages.idOf(name);
    this.folded.add(name);
    return pages.idOf(OTHER_PAGES);
  }
}

function sortedStarts(parts: readonly CensusPart[]): Float64Array {
  const starts = new Float64Array(sum(parts.map(({ start }) => start.length)));
  let rank = 0;
  eachInOrder(parts, (part, session) => (starts[rank++] = parts[part].start[session]));
  return starts;
}

function totalsOf(parts: readonly CensusPart[]): Pick<Census, 'setAside' | 'prefetch' | 'uncounted'> {
  const total = (countOf: (part: CensusPart) => number): number => sum(parts.map(countOf));
  const setAside: Census['setAside'] = {};
  for (const [reason, { sessions, views }] of parts.flatMap((part) => Object.entries(part.setAside)))
    addSetAside(setAside, reason as SetAsideReason, sessions, views);
  return {
    setAside,
    prefetch: { made: total(({ prefetch }) => prefetch.made), used: total(({ prefetch }) => prefetch.used) },
    uncounted: {
      'not-found': total(({ uncounted }) => uncounted['not-found']),
      reload: total(({ uncounted }) => uncounted.reload),
    },
  };
}

/** Every session of the parts, with the page names and sections that were found in a sample of them. */
export function joinCensus(
  parts: readonly CensusPart[],
  sample: Traffic,
  { now, mostPages = MOST_PAGES }: BuildOptions,
): Census {
  const starts = sortedStarts(parts);
  const { first, end } = datedWithTheRest(starts, now);
  const count = end - first;
  const totals = totalsOf(parts);
  const [pageIds, labels, eventNames] = [new PageIds(sample, mostPages), new Interner(), new Interner()];
  const readers = parts.map((part) => ({
    page: translator(part.pages, pageIds),
    label: translator(part.labels, labels),
    event: translator(part.events.names.names, eventNames),
    /** By session that met a missing page: its place in the whole. */
    placed: new Map(part.broken.map(({ session }) => [session, LEFT_OUT])),
  }));

  const [offsets, eventOffsets] = indices(2).map(() => new Uint32Array(count + 1));
  const items = new Int32Array(sum(parts.map(({ page }) => page.length)));
  const implied = new Uint8Array(count);
  const [source, channel, campaign, device] = indices(4).map(() => new Int32Array(count));
  const mostEvents = sum(parts.map(({ events }) => events.name.length));
  const [name, nextView] = indices(2).map(() => new Int32Array(mostEvents));
  const value = new Float64Array(mostEvents);
  let [rank, view, event] = [0, 0, 0];
  eachInOrder(parts, (index, own) => {
    const [part, read] = [parts[index], readers[index]];
    const session = rank++ - first;
    if (session < 0 || session >= count) {
      addSetAside(totals.setAside, 'stray-date', 1, part.offsets[own + 1] - part.offsets[own]);
      return;
    }
    for (let at = part.events.offsets[own]; at < part.events.offsets[own + 1]; at++, event++) {
      name[event] = read.event(part.events.name[at]);
      nextView[event] = view + part.events.nextView[at] - part.offsets[own];
      value[event] = part.events.value[at];
    }
    for (let at = part.offsets[own]; at < part.offsets[own + 1]; at++)
      items[view++] = read.page(part.page[at]);
    offsets[session + 1] = view;
    eventOffsets[session + 1] = event;
    implied[session] = part.implied[own];
    source[session] = read.label(part.source[own]);
    channel[session] = read.label(part.channel[own]);
    campaign[session] = read.label(part.campaign[own]);
    device[session] = read.label(part.device[own]);
    if (read.placed.has(own)) read.placed.set(own, session);
  });

  let nextNumber = count;
  const broken = parts.flatMap((part, index): BrokenStep[] => {
    const { placed } = readers[index];
    for (const own of placed.keys()) if (own >= part.start.length) placed.set(own, nextNumber++);
    return part.broken
      .map((step) => ({
        ...step,
        page: pageIds.nameOf(step.page),
        from: step.from && pageIds.nameOf(step.from),
        session: placed.get(step.session)!,
      }))
      .filter(({ session }) => session !== LEFT_OUT);
  });
  const { pages, folded } = pageIds;
  return {
    ...totals,
    pages,
    sections: { ...sample.sections, ofPage: sectionsOf(pages, sample.sections.names) },
    views: new Sequences(offsets, items.subarray(0, view)),
    events: {
      names: eventNames,
      offsets: eventOffsets,
      name: name.subarray(0, event),
      nextView: nextView.subarray(0, event),
      value: value.subarray(0, event),
    },
    start: starts.subarray(first, end),
    implied,
    source,
    channel,
    campaign,
    device,
    labels,
    end: Math.max(sample.end, starts[end - 1] ?? 0),
    broken,
    foldedPages: folded.size,
  };
}
