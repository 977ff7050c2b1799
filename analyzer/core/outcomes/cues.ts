import { hashOf } from '../../../support/hash.js';
import { memoizeText } from '../../../support/memo.js';
import { DAY, HOUR, SECOND } from '../../../support/time.js';
import { TOPICS_A_PAGE } from './topics.js';
import { Known, type Moment, type Visit } from './visits.js';

type Definition = readonly [known: number, priorVariance: number, places?: number];

/**
 * A cue is something that a moment shares with other visits' moments, and that pheromone is laid on. Each kind has
 * the level that it needs, how far its lift is expected to stray in log odds, and how many of it a moment can have.
 */
const KINDS = {
  landing: [Known.pages, 0],
  folder: [Known.pages, 0],
  anyPage: [Known.pages, 0],
  page: [Known.pages, 0],
  step: [Known.pages, 0.06],
  previous: [Known.pages, 0.03],
  entry: [Known.pages, 0.03],
  depth: [Known.pages, 0.06],
  revisit: [Known.pages, 0.06],
  familyStep: [Known.pages, 0.06],
  revisitPage: [Known.pages, 0.06],
  depthPage: [Known.pages, 0.06],
  word: [Known.pages, 0.02, 5],
  topic: [Known.pages, 0.03, TOPICS_A_PAGE],
  earlierPage: [Known.pages, 0.02, 6],
  earlierTopic: [Known.pages, 0.02, 6],
  earlierFamily: [Known.pages, 0.02, 3],
  source: [Known.context, 0.06],
  sourceLanding: [Known.context, 0.06],
  sourcePage: [Known.context, 0.06],
  channelFolder: [Known.context, 0.06],
  campaign: [Known.context, 0.06],
  device: [Known.context, 0.06],
  devicePage: [Known.context, 0.06],
  deviceSource: [Known.context, 0.06],
  deviceSourceFolder: [Known.context, 0.03],
  lastEventPage: [Known.context, 0.06],
  event: [Known.context, 0.2, 4],
  pace: [Known.times, 0.06],
  pacePage: [Known.times, 0.03],
  pacePrevious: [Known.times, 0.03],
  hour: [Known.times, 0.01],
  weekday: [Known.times, 0.01],
} as const satisfies Record<string, Definition>;

/** One entry for each place in a moment's list of cues, in rising order of level. */
export const PLACES = Object.entries<Definition>(KINDS).flatMap(([kind, [known, variance, places = 1]]) =>
  Array.from({ length: places }, () => ({ kind, known, variance, seed: hashOf(kind) })),
);
export const CUE_COUNT = PLACES.length;
/** The first place of each kind. */
export const Cue = Object.fromEntries(
  Object.keys(KINDS).map((name) => [name, PLACES.findIndex(({ kind }) => kind === name)]),
) as Readonly<Record<keyof typeof KINDS, number>>;
export const NO_CUE = 0;

/** What a page's address says, as hashes. It needs no traffic, so a new page has it too. */
export interface PageTraits {
  id: number;
  folder: number;
  /** Shared by addresses that differ only in their numbers. */
  family: number;
  /** The last number in it, or NaN. */
  number: number;
  words: number[];
}

const traitsOf = memoizeText(
  (page): Omit<PageTraits, 'folder'> => ({
    id: hashOf(page) | 0,
    family: hashOf(page.replace(/\d+/g, '0')) | 0,
    number: Number(page.match(/\d{1,9}/g)?.at(-1)),
    words: [...new Set(page.toLowerCase().match(/\p{L}{3,}/gu))]
      .slice(-KINDS.word[2])
      .map((word) => hashOf(word) | 0),
  }),
  2_000_000,
);

export const traitsOfPages = ({ pages, folders }: Visit): PageTraits[] =>
  pages.map((page, at) => {
    const { id, family, number, words } = traitsOf(page);
    return { id, folder: folders[at], family, number, words };
  });

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
}

const SEEDS = Int32Array.from(PLACES, ({ seed }) => seed);
const octave = (value: number): number => 32 - Math.clz32(value);

/** Writes a moment's cues, as hashes that are never NO_CUE. Nothing after the moment is read. */
export function writeCues(visit: Visit, pages: PageTraits[], moment: Moment, cues: Int32Array): void {
  const { view, events } = moment;
  const set = (place: number, first: number, second = 0): void => {
    cues[place] = mix(mix(SEEDS[place], first), second) || 1;
  };
  /** Fills the next free place of a kind, unless the kind has this cue already. */
  const add = (place: number, places: number, first: number, second = 0): void => {
    const cue = mix(mix(SEEDS[place], first), second) || 1;
    for (let at = place; at < place + places && cues[at] !== cue; at++)
      if (cues[at] === NO_CUE) cues[at] = cue;
  };
  cues.fill(NO_CUE);
  const here = pages[view];
  const landing = Number(view === 0);
  set(Cue.landing, landing);
  set(Cue.folder, here.folder, landing);
  set(Cue.anyPage, here.id);
  set(Cue.page, here.id, landing);
  set(Cue.depth, view < 4 ? view : octave(view * view));
  for (const word of here.words) add(Cue.word, KINDS.word[2], word, landing);
  for (const topic of visit.topics[view]) add(Cue.topic, TOPICS_A_PAGE, topic, landing);
  if (view > 0) {
    const previous = pages[view - 1];
    let seen = 0;
    for (let at = view - 1; at >= 0; at--) {
      if (pages[at].id === here.id) seen = 1;
      else add(Cue.earlierPage, KINDS.earlierPage[2], pages[at].id);
      add(Cue.earlierFamily, KINDS.earlierFamily[2], pages[at].family);
      if (view - at <= 3)
        for (const topic of visit.topics[at]) add(Cue.earlierTopic, KINDS.earlierTopic[2], topic);
    }
    set(Cue.step, here.id, previous.id);
    set(Cue.previous, previous.id);
    set(Cue.entry, pages[0].id);
    set(Cue.revisit, here.family, seen);
    set(Cue.revisitPage, here.id, seen);
    set(Cue.depthPage, here.id, octave(view));
    set(Cue.familyStep, mix(here.folder, Number(here.family === previous.family)), previous.folder);
  }
  if (visit.known < Known.context) return;

  const [source, device] = [hashOf(visit.source), hashOf(visit.device)];
  set(Cue.source, source);
  set(Cue.sourceLanding, source, landing);
  set(Cue.sourcePage, mix(source, landing), here.id);
  set(Cue.channelFolder, mix(hashOf(visit.channel), landing), here.folder);
  set(Cue.campaign, hashOf(visit.campaign), source);
  set(Cue.device, device, landing);
  set(Cue.devicePage, device, here.id);
  set(Cue.deviceSource, mix(device, landing), source);
  set(Cue.deviceSourceFolder, mix(device, landing), mix(source, here.folder));
  for (let at = events - 1; at >= 0; at--) {
    const { name, nextView } = visit.events[at];
    if (at === events - 1) set(Cue.lastEventPage, mix(hashOf(name), Number(nextView > view)), here.id);
    add(Cue.event, KINDS.event[2], hashOf(name), Number(nextView > view));
  }
  if (visit.known < Known.times) return;

  const time = visit.start + visit.elapsed[view] * SECOND;
  set(Cue.hour, Math.floor(time / (3 * HOUR)) % 8);
  set(Cue.weekday, Math.floor(time / DAY) % 7);
  if (view === 0) return;
  const pace = octave(Math.max(0, visit.elapsed[view] - visit.elapsed[view - 1]));
  set(Cue.pace, pace);
  set(Cue.pacePage, pace >> 1, here.id);
  set(Cue.pacePrevious, pace >> 1, pages[view - 1].id);
}
