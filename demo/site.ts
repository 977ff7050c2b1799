import type { Device } from '../contract/session.js';
import type { PageContent, Snapshot } from '../contract/snapshot.js';

export interface SimulatedPage extends PageContent {
  /** In document order: the menu, the page's own links, the footer. */
  links: string[];
}

export interface SimulatedAudience {
  name: string;
  /** The planted interest: a page draws this audience as far as its text uses these words. */
  words: string[];
  share: number;
  /** How many come on a Saturday or Sunday for each one on a weekday. */
  weekend: number;
  /** Weights by referring host. */
  sources: Record<string, number>;
  devices: Record<Device, number>;
}

export interface SiteLink {
  from: string;
  to: string;
}

/** Reading `from` makes this share of its readers look for `to`, whether or not it links there. */
export interface Want extends SiteLink {
  share: number;
}

/** A site and the truth about its visitors. Every page is linked from the page above it in its path. */
export interface SimulatedSite {
  /** The home page is first. A link to a page that is not among them is broken. */
  pages: SimulatedPage[];
  menu: string[];
  footer: string[];
  audiences: SimulatedAudience[];
  wants: Want[];
  /** By page: the event that a click on a link to it sends. */
  events?: Record<string, string>;
}

export function parentOf(url: string): string {
  return url.slice(0, url.lastIndexOf('/')) || '/';
}

function withLinks(site: SimulatedSite, url: string, edit: (links: string[]) => string[]): SimulatedSite {
  const pages = site.pages.map((page) => (page.url === url ? { ...page, links: edit(page.links) } : page));
  return { ...site, pages };
}

/** The same site with one more link, after the page's own. */
export function withLink(site: SimulatedSite, { from, to }: SiteLink): SimulatedSite {
  return withLinks(site, from, (links) => {
    const end = links.findLastIndex((link) => !site.footer.includes(link)) + 1;
    return links.includes(to) ? links : links.toSpliced(end, 0, to);
  });
}

export function withoutLink(site: SimulatedSite, { from, to }: SiteLink): SimulatedSite {
  return withLinks(site, from, (links) => links.filter((link) => link !== to));
}

/** What a crawl of the site would find. */
export function snapshotOf({ pages }: SimulatedSite, takenAt = 0): Snapshot {
  const urls = new Set(pages.map(({ url }) => url));
  const gone = new Set(pages.flatMap(({ links }) => links.filter((link) => !urls.has(link))));
  return { takenAt, pages, gone: [...gone] };
}
