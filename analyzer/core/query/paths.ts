import { formatAfter, type Upgrade, upgrade } from '../../../contract/formats.js';
import type { Goal } from '../../../contract/goal.js';
import { firstWhere } from '../../../support/arrays.js';
import { type IdColumn, narrow } from '../../../support/columns.js';
import { Interner } from '../../../support/interner.js';
import { pack, unpack } from '../../../support/packing.js';
import { Sequences } from '../../../support/sequences.js';
import { dayAt, startOfDay } from '../../../support/zones.js';
import type { JudgedStep } from '../insights/broken-links.js';
import type { Steps } from '../traffic/fold.js';
import { type EventColumns, NO_PARENT, type Traffic } from '../traffic/index.js';

const LONGEST_DWELL = 255;

export const toDwell = (seconds: number): number => Math.min(LONGEST_DWELL, Math.max(0, Math.ceil(seconds)));

/** What a run knows of its visits, beside the traffic. */
export interface RunFindings {
  timeZone: string;
  /** By page name, such as the crawl's. They come before those that the views carried. */
  titles: ReadonlyMap<string, string>;
  groups: readonly { id: string; name: string }[];
  /** By session: an index into `groups`. Only a visit of two or more pages belongs to it. */
  groupOfSession: ArrayLike<number>;
  /** The sessions of each of the largest clusters. */
  clusters: readonly (readonly number[])[];
  /** Each with the steps of its funnel. Without them, they are found when they are asked for. */
  goals: Goal[];
  skimSeconds: number;
  /** Set where the visits are a sample. */
  oneIn?: number;
  brokenSteps: readonly JudgedStep[];
}

/** Every visit of a run's window or of some dates, with all that a report counts them by. It knows no time but the day. */
export interface Paths
  extends
    Steps,
    Pick<Traffic, 'sections' | 'events' | 'labels'>,
    Partial<Pick<Traffic, 'personalShapes' | 'caselessPages' | 'implied'>>,
    Pick<RunFindings, 'groups' | 'goals' | 'skimSeconds' | 'oneIn'> {
  /** An earlier version's run, which kept only pages, groups, sources and devices. */
  isOlder?: true;
  /** By page id. Empty where unknown. */
  titles: string[];
  /** By view: whole seconds, rounded up, as far as a byte holds them. */
  dwell: Uint8Array;
  /** These two are by session: one more than the index, or zero for none. */
  group: IdColumn;
  cluster: IdColumn;
  /** These four are by session: an id in `labels`. */
  source: IdColumn;
  channel: IdColumn;
  campaign: IdColumn;
  device: IdColumn;
  /** The same. Only the visits of packed days have these. */
  browser?: IdColumn;
  system?: IdColumn;
  country?: IdColumn;
  /** The days that have visits, as days since 1970, each with its first session. */
  days: [day: number, firstSession: number][];
  broken: (Pick<JudgedStep, 'page' | 'from' | 'session' | 'finding'> & { day: number })[];
}

/** Views lie session after session. */
interface StoredPaths extends Omit<Paths, keyof Steps | 'labels' | 'events'> {
  pages: string[];
  labels: string[];
  /** By view: its page id. */
  page: IdColumn;
  /** By view: how many views earlier its parent lies. Zero opens a session. */
  back: IdColumn;
  events: Omit<EventColumns, 'names'> & { names: string[] };
}

const UPGRADES: readonly Upgrade[] = [
  (paths: { pages: string[] }) => ({
    ...paths,
    isOlder: true,
    sections: { names: [], ofPage: new Int32Array(paths.pages.length).fill(-1), isFolded: [] },
    events: { names: [] },
  }),
];

function daysOf({ start }: Traffic, timeZone: string): Paths['days'] {
  const days: Paths['days'] = [];
  for (let first = 0; first < start.length;) {
    const day = dayAt(start[first], timeZone);
    days.push([day, first]);
    const midnight = startOfDay(day + 1, timeZone);
    first = Math.max(
      first + 1,
      firstWhere(start.length, (session) => start[session] >= midnight),
    );
  }
  return days;
}

export function pathsOf(traffic: Traffic, findings: RunFindings): Paths {
  const { pages, views, parent, walks, sections, events, labels } = traffic;
  const { timeZone, titles, groups, groupOfSession, goals, skimSeconds, oneIn } = findings;
  const cluster = new Int32Array(views.count);
  for (const [index, sessions] of findings.clusters.entries())
    for (const session of sessions) cluster[session] = index + 1;
  const dwell = new Uint8Array(parent.length);
  for (let view = 0; view < dwell.length; view++) dwell[view] = toDwell(traffic.dwell[view]);
  return {
    pages,
    views,
    parent,
    sections,
    events,
    labels,
    personalShapes: traffic.personalShapes,
    caselessPages: traffic.caselessPages,
    implied: traffic.implied,
    goals,
    skimSeconds,
    oneIn,
    dwell,
    titles: pages.names.map((name, page) => titles.get(name) || traffic.titles.get(page) || ''),
    groups: groups.map(({ id, name }) => ({ id, name })),
    group: narrow(
      cluster.map((_, session) => (walks.lengthOf(session) > 1 ? groupOfSession[session] + 1 : 0)),
    ),
    cluster: narrow(cluster),
    source: narrow(traffic.source),
    channel: narrow(traffic.channel),
    campaign: narrow(traffic.campaign),
    device: narrow(traffic.device),
    days: daysOf(traffic, timeZone),
    broken: findings.brokenSteps.map(({ page, from, session, finding, time }) => ({
      page,
      from,
      session,
      finding,
      day: dayAt(time, timeZone),
    })),
  };
}

export function packPaths({ pages, views, parent, labels, events, ...rest }: Paths): Uint8Array {
  const stored: StoredPaths = {
    ...rest,
    pages: pages.names,
    labels: labels.names,
    page: narrow(views.items),
    back: narrow(parent.map((opener, view) => (opener === NO_PARENT ? 0 : view - opener))),
    events: { ...events, names: events.names.names },
  };
  return pack({ format: formatAfter(UPGRADES), ...stored });
}

export function unpackStoredPaths(bytes: Uint8Array): StoredPaths {
  return upgrade<StoredPaths>("The explorer's data", unpack(bytes), UPGRADES);
}

export function unpackPaths(bytes: Uint8Array): Paths {
  const { pages, labels, page, back, events, ...rest } = unpackStoredPaths(bytes);
  const offsets = new Uint32Array(rest.source.length + 1).fill(page.length);
  const parent = new Int32Array(page.length);
  for (let view = 0, session = 0; view < page.length; view++) {
    if (back[view] === 0) offsets[session++] = view;
    parent[view] = back[view] === 0 ? NO_PARENT : view - back[view];
  }
  return {
    ...rest,
    pages: new Interner(pages),
    labels: new Interner(labels),
    views: new Sequences(offsets, new Int32Array(page)),
    parent,
    events: { ...events, names: new Interner(events.names) },
  };
}
