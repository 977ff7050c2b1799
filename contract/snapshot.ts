/** What a crawl, or a pages file, says of one page. */
export interface PageContent {
  /** The page, as `toPage` spells it. */
  url: string;
  title: string;
  /** The page's own words, without menus, footers and banners. */
  text: string;
  /** Pages linked to, in document order. Absent where the links are unknown. */
  links?: string[];
  /** A BCP 47 tag. Where absent, the language is told from the text. */
  language?: string;
  /** A script draws the page, so its text and links are unknown, and so is whether it is a page at all. */
  isShell?: boolean;
  /** It has links beyond those in `links`. */
  hasMoreLinks?: boolean;
}

export const hasAllLinks = (content?: PageContent): boolean => !!content?.links && !content.hasMoreLinks;

/** Whether one page links to another, or undefined where that could not be seen. */
export const isLinkedFrom = (content: PageContent | undefined, page: string): boolean | undefined =>
  content?.links?.includes(page) || (hasAllLinks(content) ? false : undefined);

/** What the crawls know of a page that is gone. Times are milliseconds since 1970. */
export interface Loss {
  page: string;
  /** When it was first found gone. */
  since: number;
  /** When it last answered. Absent where no crawl saw it do so. */
  lastSeen?: number;
  /** That of the error page in its place. */
  title?: string;
}

export interface SnapshotChanges {
  addedPages: string[];
  removedPages: string[];
  editedPages: string[];
  addedLinks: [from: string, to: string][];
  removedLinks: [from: string, to: string][];
}

/** The site as a visitor without credentials saw it at one time. */
export interface Snapshot {
  /** Milliseconds since 1970. */
  takenAt: number;
  pages: PageContent[];
  /** Pages that answered 404 or 410, or that have moved for good since an earlier snapshot held them. */
  gone: string[];
  /** More on each of those, where a crawl found them. */
  losses?: Loss[];
  /** Against the snapshot before it, if there was one. */
  changes?: SnapshotChanges;
  /** Plain sentences on what the crawl could not read, such as the pages beyond a limit. */
  notes?: string[];
}

/** One page's HTML, boiled down. */
export interface Extract {
  title: string;
  language?: string;
  /** Runs of text, such as paragraphs and cells. One that is all link text starts with a tab. */
  blocks: string[];
  /** What `hrefs` are relative to. */
  base: string;
  hrefs: string[];
  /** The links that the site asks robots not to follow. */
  unfollowed: string[];
  /** The address in a `refresh` that leaves the page at once. */
  refresh?: string;
  runsScript?: true;
  /** Its markup shows that a script draws it. */
  isShell?: true;
  /** A limit left some out of `hrefs`. */
  hasMoreLinks?: true;
}

/** What one crawl tells the next about a page, so that an unchanged page need not be sent again. */
export interface CrawledPage {
  page: string;
  address: string;
  etag?: string;
  lastModified?: string;
  /** Absent where the page is gone. */
  extract?: Extract;
  /** When the page last answered as `extract` says, or when it was first found gone. */
  since: number;
  /** For a page that is gone: when it last answered. */
  lastSeen?: number;
  /** Stands for the crawler's version and the site's settings when `extract` was made. */
  reading?: string;
}

export interface Crawl {
  snapshot: Snapshot;
  memory: CrawledPage[];
}
