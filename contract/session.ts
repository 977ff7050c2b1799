import { MINUTE } from '../support/time.js';

export type Device = 'desktop' | 'mobile' | 'tablet';

export interface View {
  /** The page, as `toPage` spells it. */
  page: string;
  /** Milliseconds since 1970. */
  time: number;
  /** The site's page that this view was opened from. Where absent, the previous view is assumed. */
  from?: string;
  title?: string;
  /** Time that the page spent visible. */
  engagedMs?: number;
  /** The page answered 404 or 410. Such a view is reported as broken and never forecast. */
  notFound?: boolean;
  /** How many pages this view prefetched. */
  prefetches?: number;
  /** This view was served from a prefetch. */
  prefetched?: boolean;
  /** It was not recorded, but stands for the page of a visit that has only events. */
  implied?: boolean;
}

/** Something that a visitor did besides opening a page, such as buying. */
export interface SessionEvent {
  name: string;
  /** Milliseconds since 1970. */
  time: number;
  /** The page that it happened on, where that is known. */
  page?: string;
  /** What it is worth, in the site's own currency. */
  value?: number;
  /** Such as an order's number. Within a session, events of one name and id count once. */
  id?: string;
  /** For a `download` the file, named as a page is; for `outbound` the host; for `form-submit` the form. */
  detail?: string;
}

/** What brought a visit, going by its first view. */
export interface Attribution {
  /** The referring host or campaign source. Absent for a direct visit. */
  source?: string;
  /** From the campaign tags, such as `email` and `spring-sale`. */
  medium?: string;
  campaign?: string;
}

/** What is known of whoever made a visit. */
export interface Client {
  device?: Device;
  browser?: string;
  system?: string;
  /** A two-letter code, for a session that keeps no address to look it up by. */
  country?: string;
}

export interface Session extends Attribution, Client {
  id: string;
  /** In order of time. There is at least one. */
  views: View[];
  /** In order of time. */
  events?: SessionEvent[];
  /** For a tracked session: the masked address that sent it, and when the collector last heard of it. */
  sender?: { network: string; time: number };
}

/** What became of the records or lines that were offered. */
export interface Intake {
  /** Counts by reason. */
  dropped: Record<string, number>;
  /** Query parameters left out of page names although many views differed only in them. */
  droppedParameters: { name: string; views: number }[];
  /** Plain sentences about faults in the set-up, such as a proxy that hides every visitor. */
  warnings: string[];
}

/** Those of the three that are set. */
export const attributionOf = ({ source, medium, campaign }: Attribution): Attribution => ({
  ...(source && { source }),
  ...(medium && { medium }),
  ...(campaign && { campaign }),
});

/** Those of the four that are set. */
export function clientOf({ device, browser, system, country }: Client): Client {
  const client: Client = {};
  if (device) client.device = device;
  if (browser) client.browser = browser;
  if (system) client.system = system;
  if (country) client.country = country;
  return client;
}

/** A visitor who has been idle for this long starts a new session. */
export const SESSION_IDLE = 30 * MINUTE;
