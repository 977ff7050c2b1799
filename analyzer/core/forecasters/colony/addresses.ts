import { patternFinder } from '../../../../contract/page/patterns.js';
import { firstWhere, indices } from '../../../../support/arrays.js';
import { Interner } from '../../../../support/interner.js';
import type { SiteGraph } from '../../traffic/site-graph.js';

/** Where a page's URL puts it among the others. */
export interface Address {
  /** Its folder, and the folder that it is itself. */
  folder: number;
  asFolder: number;
  /** Its section, or for a page in none, its top folder. */
  section: number;
  /** Its place when pages are sorted by folder and then naturally, so that `p9` is next to `p10`. */
  place: number;
}

export const folderOf = (page: string): string => page.slice(0, Math.max(page.search(/[/?][^/?]*$/), 1));
const topFolderOf = (page: string): string => /^\/*[^/?]*/.exec(page)![0];
const sortKeyOf = (page: string): string =>
  `${folderOf(page)}\0${page.replace(/\d+/g, (digits) => digits.padStart(12, '0'))}`;

export class Addresses {
  readonly ofPage: Address[] = [];
  readonly pagesInOrder: number[];
  private readonly folders = new Interner();
  private readonly sortKeys: string[];
  private readonly sectionOf: (page: string) => string;

  constructor({ names, sections }: Pick<SiteGraph, 'names' | 'sections'>) {
    const find = patternFinder(sections);
    this.sectionOf = (page) => sections[find(page)] ?? topFolderOf(page);
    this.sortKeys = names.map(sortKeyOf);
    this.pagesInOrder = indices(names.length).sort((a, b) => (this.sortKeys[a] < this.sortKeys[b] ? -1 : 1));
    const idOf = (folder: string): number => this.folders.idOf(folder);
    for (const [place, page] of this.pagesInOrder.entries())
      this.ofPage[page] = this.address(names[page], place, idOf);
  }

  /** For a page that was published since training. */
  locate(name: string): Address {
    const key = sortKeyOf(name);
    const after = firstWhere(this.sortKeys.length, (place) => this.sortKeys[this.pagesInOrder[place]] > key);
    return this.address(name, after - 0.5, (folder) => this.folders.find(folder) ?? -1);
  }

  private address(name: string, place: number, idOf: (folder: string) => number): Address {
    return { folder: idOf(folderOf(name)), asFolder: idOf(name), section: idOf(this.sectionOf(name)), place };
  }
}
