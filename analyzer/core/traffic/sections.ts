import { patternFinder } from '../../../contract/page/patterns.js';
import type { SectionReport } from '../../../contract/report/sections.js';
import { indices, largest, sum } from '../../../support/arrays.js';
import type { Interner } from '../../../support/interner.js';
import type { Sequences } from '../../../support/sequences.js';
import { enclosingPatterns, isLanguageFolder } from './enclosing.js';

export const NO_SECTION = -1;

/** The parts of a site, such as its products or its blog. A page is in one at most. */
export interface Sections {
  /** Patterns such as `/blog/*`. A page is in the first that it matches. */
  names: string[];
  /** By page id: an index in `names`, or NO_SECTION. */
  ofPage: Int32Array;
  /** By section: 1 where its single pages are too rare to speak of, so that the report speaks of the section. */
  isFolded: Uint8Array;
}

interface Visited {
  pages: Interner;
  views: Sequences;
}

const MOST_FOUND = 12;
/** A section that is found has this many pages, and this share of the site's traffic. */
const LEAST = { pages: 4, share: 0.005 };
/** A folder with this share of the traffic says little, so its subfolders are tried. */
const NEARLY_ALL = 0.8;
/** With this share it is the site itself. */
const ALL = 0.98;
/** Subfolders take a folder's place where they hold this share of its traffic. */
const LEAST_IN_PARTS = 1 / 3;
/** A page is rare below this many visits, or below this share of all visits. */
const RARE = { visits: 10, share: 0.005 };
/** Fewer pages than this can be listed one by one. */
const FEWEST_TO_FOLD = 20;
/** Busy pages beside the subfolders, such as a cart, are not folded away once they have this share of a folder. */
const MOST_FOLDED_AWAY = 0.1;

/** By page id: an index in `names`, or NO_SECTION. */
export const sectionsOf = (pages: Interner, names: readonly string[]): Int32Array =>
  Int32Array.from(pages.names, patternFinder(names));

/** By group: the visits that saw any of its pages. */
function visitsBy({ count, offsets, items }: Sequences, groupOf: Int32Array, groups: number): Int32Array {
  const visits = new Int32Array(groups);
  const lastVisit = new Int32Array(groups).fill(-1);
  for (let session = 0; session < count; session++) {
    for (let view = offsets[session]; view < offsets[session + 1]; view++) {
      const group = groupOf[items[view]];
      if (group === NO_SECTION || lastVisit[group] === session) continue;
      lastVisit[group] = session;
      visits[group]++;
    }
  }
  return visits;
}

/** Weighs sets of pages by their visits. */
class Scale {
  private readonly visits: Int32Array;
  private readonly rareBelow: number;

  constructor({ pages, views }: Visited) {
    this.visits = visitsBy(views, Int32Array.from(indices(pages.size)), pages.size);
    this.rareBelow = Math.max(RARE.visits, RARE.share * views.count);
  }

  weigh(pages: readonly number[]): number {
    return sum(pages.map((page) => this.visits[page]));
  }

  weighBusy(pages: readonly number[]): number {
    return this.weigh(pages.filter((page) => this.visits[page] >= this.rareBelow));
  }

  areTooRare(pages: readonly number[]): boolean {
    return pages.length >= FEWEST_TO_FOLD && this.weighBusy(pages) < this.weigh(pages) / 2;
  }
}

/** The pages under a pattern, which is the last of their first `depth` enclosing ones. */
interface Folder {
  name: string;
  depth: number;
  pages: number[];
  weight: number;
}

function findNames(names: readonly string[], scale: Scale): string[] {
  const enclosing = names.map(enclosingPatterns);
  const all = indices(names.length);
  const total = scale.weigh(all);

  const partsOf = ({ pages, depth }: Pick<Folder, 'pages' | 'depth'>): Folder[] => {
    const groups = new Map<string, number[]>();
    for (const page of pages) {
      const name = enclosing[page].at(depth);
      if (name) (groups.get(name) ?? groups.set(name, []).get(name)!).push(page);
    }
    return [...groups]
      .filter(([, members]) => members.length >= LEAST.pages)
      .map(([name, members]) => ({ name, depth: depth + 1, pages: members, weight: scale.weigh(members) }))
      .filter(({ weight }) => weight >= LEAST.share * total);
  };

  const isWholeSite = ({ name, pages, weight }: Folder): boolean =>
    weight >= ALL * total ||
    (weight >= NEARLY_ALL * total && names.length - pages.length < LEAST.pages - 1) ||
    (weight >= total / 2 && isLanguageFolder(name));

  const hidesBusyPages = ({ name, pages, weight }: Folder, parts: Folder[]): boolean => {
    const inParts = new Set(parts.flatMap((part) => part.pages));
    const beside = pages.filter((page) => !inParts.has(page) && `${names[page]}/*` !== name);
    return scale.areTooRare(pages) && scale.weighBusy(beside) >= MOST_FOLDED_AWAY * weight;
  };

  const givesWay = (folder: Folder, parts: Folder[]): boolean => {
    // A lone part that holds all but the folder's own page is the more exact name.
    if (parts.length === 1 && parts[0].pages.length >= folder.pages.length - 1) return true;
    return (
      parts.length <= MOST_FOUND &&
      sum(parts.map(({ weight }) => weight)) >= LEAST_IN_PARTS * folder.weight &&
      (folder.weight >= NEARLY_ALL * total || isLanguageFolder(folder.name) || hidesBusyPages(folder, parts))
    );
  };

  const sectionsIn = (folder: Folder): Folder[] => {
    const parts = partsOf(folder);
    return isWholeSite(folder) || givesWay(folder, parts) ? parts.flatMap(sectionsIn) : [folder];
  };

  const found = partsOf({ pages: all, depth: 0 }).flatMap(sectionsIn);
  // A pattern with a star in mid-path may reach into other folders, so it comes after them.
  return largest(found, MOST_FOUND, ({ weight }) => weight)
    .map(({ name }) => name)
    .sort((a, b) => Number(/[^/=]\*/.test(a)) - Number(/[^/=]\*/.test(b)));
}

function pagesBySection({ names, ofPage }: Omit<Sections, 'isFolded'>): number[][] {
  const members = names.map((): number[] => []);
  for (const [page, section] of ofPage.entries()) if (section !== NO_SECTION) members[section].push(page);
  return members;
}

/** The owner's sections, or with none, those that the addresses and their traffic suggest. */
export function findSections(traffic: Visited, own: readonly string[] = []): Sections {
  const scale = new Scale(traffic);
  const names = own.length > 0 ? [...own] : findNames(traffic.pages.names, scale);
  const ofPage = sectionsOf(traffic.pages, names);
  const isFolded = Uint8Array.from(pagesBySection({ names, ofPage }), (pages) =>
    Number(scale.areTooRare(pages)),
  );
  return { names, ofPage, isFolded };
}

/** `own` is the setting that the sections were found with. */
export function describeSections(
  { views, sections }: { views: Sequences; sections: Sections },
  own: readonly string[],
): SectionReport[] {
  const visits = visitsBy(views, sections.ofPage, sections.names.length);
  return pagesBySection(sections).map((pages, section) => ({
    name: sections.names[section],
    pages: pages.length,
    visits: visits[section],
    isFolded: sections.isFolded[section] === 1,
    isOwn: own.length > 0,
  }));
}
