/** Where beacons are posted, relative to the tracker's own address. */
export const BEACON_PATH = 'beacon';

/** Stands in the tracker's text until the collector writes there the address that it serves the script from. */
export const SERVED_FROM = '/tracker.js#served-from';

/** Marks the collector's answers that have a body. */
export const COLLECTOR_HEADER = 'Trailcast-Collector';

/** A campaign tag or an advertisement's click id, with its name and value. */
export const CAMPAIGN_TAG =
  /[?&#]((?:utm|mtm|pk)_(?:source|medium|campaign)|(?:g|d|tt|tw|y)clid|msclkid|[gw]braid|li_fat_id|rdt_cid|sccid)=([^&#?]+)/gi;

/** Stands for a parameter that is all value and no name, as in `/wiki.pl?PageName`. */
export const NAMELESS = '*';

/** Query parameters that tell pages apart on most sites. */
export const COMMON_PARAMETERS =
  /^(p|idx?|sku|title|route|view|node|(page|post|article|product|item|cat|category|topic|thread|news)(_?id)?)$/i;

/**
 * All that is known of one view. It is sent on entering the page and again, with more engaged time,
 * on leaving it. Each copy is whole, so copies may be lost, repeated or reordered.
 */
export interface BeaconView {
  /** Without one, the collector joins the visit up by itself. */
  session?: string;
  /** Names this view within its session. */
  view: string;
  /** When the page was first seen, in milliseconds since 1970 on the sender's clock. */
  time: number;
  url: string;
  /** The address that this view came from, on this site or another. */
  referrer?: string;
  /** The campaign tags that the page was opened with, as a query. A page may tidy them out of `url`. */
  tags?: string;
  title?: string;
  /** The other origins whose pages hold this one in a frame. Within one of the site's own, it is no view. */
  framedBy?: string[];
  engagedMs?: number;
  notFound?: boolean;
  prefetched?: boolean;
  prefetches?: number;
}

/** Something that the visitor did. It has an `event`, a `link` or a `form`. */
export interface BeaconEvent {
  session?: string;
  /** The same in every copy, so that a repeat is known for one. */
  key?: string;
  time: number;
  /** The page that it happened on. */
  url?: string;
  /** Its name. */
  event?: string;
  value?: number | string;
  id?: number | string;
  /** The address of a link that was followed. Whether that is an event, the collector decides. */
  link?: string;
  /** The name or action of a form that was submitted. */
  form?: string;
}

export type BeaconRecord = BeaconView | BeaconEvent;

export interface Beacon {
  site: string;
  /** The sender's clock as it sent this, which tells the collector how far out that clock is. */
  sentAt: number;
  events: BeaconRecord[];
}
