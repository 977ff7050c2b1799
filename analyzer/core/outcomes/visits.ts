import { eventMatcher } from '../../../contract/goal.js';
import { firstWhere } from '../../../support/arrays.js';
import type { Lists } from '../../../support/sparse.js';
import { NEVER, type RunGoal } from '../goals/reach.js';
import type { Traffic } from '../traffic/index.js';
import { folderHasher } from './folders.js';

/** Later pages of one visit say little that is new, and would let a few long visits outweigh the rest. */
const PAGES_A_VISIT = 30;
const EVENTS_A_PAGE = 3;

/** How much is known of a visit. Each level includes those before it. */
export const Known = { pages: 0, context: 1, times: 2 } as const;
export const LEVELS = 3;

/** A visit without its reloads, whether it is stored traffic or was asked about. */
export interface Visit {
  /** One of `Known`. Fields beyond that level hold nothing of meaning. */
  known: number;
  pages: string[];
  /** By page: the hashes of its topics. */
  topics: Int32Array[];
  /** By page: the hash of its section or folder. */
  folders: number[];
  /** `nextView` is the place of the first page that was entered after it. */
  events: { name: string; nextView: number }[];
  source: string;
  channel: string;
  campaign: string;
  device: string;
  start: number;
  /** By page: seconds from the start. */
  elapsed: ArrayLike<number>;
}

/** A point in a visit at which a question is asked: on the page at `view`, after its first `events` events. */
export interface Moment {
  view: number;
  events: number;
  /** False where an event has happened on this page. */
  isEntering: boolean;
}

/** Whether visits reach a goal or, without one, whether they leave. It can go to another thread. */
export interface OutcomeQuestion {
  goal?: Pick<RunGoal, 'target' | 'from'>;
  /** These two are by page id. */
  topics: Lists;
  folders: Int32Array;
  traffic: Pick<Traffic, 'elapsed' | 'start' | 'source' | 'channel' | 'campaign' | 'device'> &
    Record<'pages' | 'labels', { names: string[] }> & {
      views: Pick<Traffic['views'], 'offsets' | 'items'>;
      events: Pick<Traffic['events'], 'offsets' | 'name' | 'nextView'> & { names: string[] };
    };
}

/** An earlier model is asked with the `sections` that it learned by. */
export function questionOf(
  traffic: Traffic,
  topics: Lists,
  goal?: RunGoal,
  sections = traffic.sections.names,
): OutcomeQuestion {
  const { views, elapsed, start, source, channel, campaign, device, events } = traffic;
  return {
    goal: goal && { target: goal.target, from: goal.from },
    topics,
    folders: Int32Array.from(traffic.pages.names, folderHasher(sections)),
    traffic: {
      views,
      elapsed,
      start,
      source,
      channel,
      campaign,
      device,
      pages: { names: traffic.pages.names },
      labels: { names: traffic.labels.names },
      events: {
        offsets: events.offsets,
        name: events.name,
        nextView: events.nextView,
        names: events.names.names,
      },
    },
  };
}

/** An event that came before the first view has no page to be listed under, so no forecast is ever told of one. */
export const isOnAPage = ({ nextView }: Visit['events'][number]): boolean => nextView > 0;

function visitOf({ traffic, topics, folders }: OutcomeQuestion, session: number): Visit {
  const { views, events, labels } = traffic;
  const [first, end] = [views.offsets[session], views.offsets[session + 1]];
  const visit: Visit = {
    known: Known.times,
    pages: [],
    topics: [],
    folders: [],
    events: [],
    source: labels.names[traffic.source[session]],
    channel: labels.names[traffic.channel[session]],
    campaign: labels.names[traffic.campaign[session]],
    device: labels.names[traffic.device[session]],
    start: traffic.start[session],
    elapsed: traffic.elapsed.subarray(first, end),
  };
  for (let view = first; view < end; view++) {
    const page = views.items[view];
    visit.pages.push(traffic.pages.names[page]);
    visit.folders.push(folders[page]);
    visit.topics.push(topics.items.subarray(topics.offsets[page], topics.offsets[page + 1]));
  }
  for (let event = events.offsets[session]; event < events.offsets[session + 1]; event++)
    visit.events.push({ name: events.names[events.name[event]], nextView: events.nextView[event] - first });
  visit.events = visit.events.filter(isOnAPage);
  return visit;
}

/** A past visit, with each moment at which its outcome was still open and what then happened. */
export interface Case {
  visit: Visit;
  isGoal: boolean;
  moments: (Moment & { happened: boolean })[];
}

export function mostMomentsOf({ traffic: { views, events } }: OutcomeQuestion, session: number): number {
  const pages = Math.min(PAGES_A_VISIT, views.offsets[session + 1] - views.offsets[session]);
  return pages + Math.min(EVENTS_A_PAGE * pages, events.offsets[session + 1] - events.offsets[session]);
}

export function caseOf(question: OutcomeQuestion, session: number): Case {
  const { traffic, goal } = question;
  const visit = visitOf(question, session);
  const { pages, events } = visit;
  const converts = goal !== undefined && goal.from[session] !== NEVER;
  const open = converts ? goal.from[session] - traffic.views.offsets[session] : pages.length;
  const isTarget = goal && eventMatcher(goal.target);
  const moments: Case['moments'] = [];
  for (let view = 0, past = 0; view < Math.min(open, PAGES_A_VISIT); view++) {
    const happened = goal ? converts : view === pages.length - 1;
    while (past < events.length && events[past].nextView <= view) past++;
    moments.push({ view, events: past, isEntering: true, happened });
    for (let event = past; event < past + EVENTS_A_PAGE; event++) {
      if (events.at(event)?.nextView !== view + 1 || isTarget?.(events[event].name)) break;
      moments.push({ view, events: event + 1, isEntering: false, happened });
    }
  }
  return { visit, isGoal: goal !== undefined, moments };
}

/** The moments that lead to where a visit now stands: each page's entry, and then any events on the last. */
export function momentsSoFar({ pages, events }: Visit): Moment[] {
  const moments = pages.map((_, view) => ({
    view,
    events: firstWhere(events.length, (event) => events[event].nextView > view),
    isEntering: true,
  }));
  const { view, events: earlier } = moments[pages.length - 1];
  return earlier < events.length ? [...moments, { view, events: events.length, isEntering: false }] : moments;
}

export interface VisitSample {
  sessions: number[];
  /** By sampled session: how much it counts, which is 1 for the kind that was thinned least. */
  weights: number[];
}

/**
 * Sessions from `from` up to `to`, with about `most` views at most. Converting visits are thinned apart from the
 * others, so that a rare goal keeps all of its conversions however large the site is.
 */
export function sampleOf(
  { traffic, goal }: OutcomeQuestion,
  from: number,
  to: number,
  most: number,
): VisitSample {
  const { offsets } = traffic.views;
  const kindOf = (session: number): number => Number(goal !== undefined && goal.from[session] !== NEVER);
  const views = [0, 0];
  for (let session = from; session < to; session++)
    views[kindOf(session)] += Math.min(PAGES_A_VISIT, offsets[session + 1] - offsets[session]);
  const strides = views.map((own, kind) => Math.max(1, own / Math.max(most / 2, most - views[1 - kind])));
  const least = Math.min(...strides.filter((_, kind) => views[kind] > 0));
  const owed = [0, 0];
  const sample: VisitSample = { sessions: [], weights: [] };
  for (let session = from; session < to; session++) {
    const kind = kindOf(session);
    if (owed[kind]-- >= 1) continue;
    owed[kind] += strides[kind];
    sample.sessions.push(session);
    sample.weights.push(strides[kind] / least);
  }
  return sample;
}
