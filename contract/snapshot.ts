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
}

export interface Crawl {
  snapshot: Snapshot;
  memory: CrawledPage[];
}
