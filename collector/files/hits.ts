import type { Client, Device, View } from '../../contract/session.js';
import type { Tags } from '../campaigns.js';
import type { EventFacts } from '../events.js';

/** A request that may be a page view or an event. Its page is named only once every file has been seen. */
export interface Hit {
  time: number;
  /** A path with its query, after the host where the file gives one: `example.com/a?b`. An event's may be empty. */
  url: string;
  referrer?: string;
  notFound?: boolean;
  /** What a table says of the view besides. */
  details?: HitDetails;
  event?: HitEvent;
  /** Set until the visitor's other hits have shown whether it is a view; see `prefetches.ts`. */
  background?: Background;
  /** Tells the files apart, and the services that share one. */
  file: number;
}

export interface Background {
  /** A router's `fetch` may be for a click. An `asset` is never a view, but shows which page was open. */
  kind: 'prefetch' | 'fetch' | 'asset';
  token?: string;
}

/** As the file tells of it, not yet cleaned. */
export interface HitEvent extends EventFacts {
  /** The hit's URL is the file that was downloaded, and its referrer is the page. */
  isUrlTheFile?: boolean;
}

export const isView = ({ event }: Hit): boolean => !event;

export interface HitDetails extends Pick<View, 'from' | 'title' | 'engagedMs' | 'prefetches' | 'prefetched'> {
  tags?: Tags;
  /** The row is Trailcast's own export, so its URL is a page's name already. */
  isNamed?: boolean;
}

/** A log's `client` may be a robot. A table's `visitor` is a person, and its `session` is one visit. */
export type VisitorKind = 'client' | 'visitor' | 'session';

/** All that one visitor did, in the order it was read. */
export interface Visitor {
  kind: VisitorKind;
  key: string;
  device?: Device;
  traits?: Omit<Client, 'device'>;
  hits: Hit[];
  /** What its other requests gave away; see `robots.ts`. */
  signs?: number[];
  /** When it first loaded an asset that a page asks for, which the site's icon is not. */
  firstAssetAt?: number;
  /** Hashes of a few paths that gave it no page: redirects, errors and form posts. */
  refusals?: number[];
}

const MAX_REFUSALS = 4;

/** Keeps the smallest, so that the order of the lines makes no difference. */
export function addRefusal(visitor: Visitor, refusal: number): void {
  const { refusals = [] } = visitor;
  if (refusals.includes(refusal) || refusal > refusals[MAX_REFUSALS - 1]) return;
  visitor.refusals = [...refusals, refusal].sort((a, b) => a - b).slice(0, MAX_REFUSALS);
}

/** V8 keeps a whole chunk of the file alive for as long as a slice of it is; a copy lets it go. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
