/** A part of the site, such as its products. A page is in the first section that it matches. */
export interface SectionReport {
  /** A pattern such as `/products/*`. */
  name: string;
  /** How many of its pages were seen. */
  pages: number;
  /** The visits that saw any of them. */
  visits: number;
  /** Its single pages are too rare to speak of, so the report speaks of the section. */
  isFolded: boolean;
  /** The owner named it. Otherwise it was found. */
  isOwn: boolean;
}
