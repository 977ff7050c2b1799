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
  /** Pages that answered 404 or 410, or that were in the last snapshot and are no more. */
  gone: string[];
  /** Against the snapshot before it, if there was one. */
  changes?: SnapshotChanges;
}
