import type { ExploreQuery } from '../../../contract/explore.js';
import { matchesPattern } from '../../../contract/page/patterns.js';
import type { Paths } from './paths.js';

export const NONE = -1;

/** The chosen visits after folding. A stop is a view, with the views that follow it within its section. */
export interface Stops {
  sessions: number;
  /** The pages, and then the sections. */
  names: string[];
  /** By name: how many pages it stands for. */
  pagesIn: Int32Array;
  /** By stop: an index in `names`. */
  name: Int32Array;
  /** By stop: the stop that it was opened from, or NONE. */
  previous: Int32Array;
}

function sessionFilter(paths: Paths, { group, source, device }: ExploreQuery): (session: number) => boolean {
  const groupCode = paths.groups.findIndex(({ id }) => id === group) + 1 || NONE;
  const sourceCode = paths.labels.indexOf(source ?? '');
  const deviceCode = paths.labels.indexOf(device ?? '');
  return (session) =>
    (!group || paths.group[session] === groupCode) &&
    (!source || paths.source[session] === sourceCode) &&
    (!device || paths.device[session] === deviceCode);
}

export function stopsOf(paths: Paths, query: ExploreQuery): Stops {
  const { pages, page, back } = paths;
  const names = [...pages, ...query.sections];
  const pagesIn = new Int32Array(names.length);
  const nameOfPage = Int32Array.from(pages, (path, id) => {
    const section = query.sections.findIndex((pattern) => matchesPattern(path, [pattern]));
    const name = section < 0 ? id : pages.length + section;
    pagesIn[name]++;
    return name;
  });

  const passes = sessionFilter(paths, query);
  const stopOfView = new Int32Array(page.length);
  const name = new Int32Array(page.length);
  const previous = new Int32Array(page.length);
  let stops = 0;
  let sessions = 0;
  for (let view = 0, session = 0, chosen = false; view < page.length; view++) {
    if (back[view] === 0) {
      chosen = passes(session++);
      if (chosen) sessions++;
    }
    if (!chosen) continue;
    const opener = back[view] === 0 ? NONE : stopOfView[view - back[view]];
    if (opener !== NONE && name[opener] === nameOfPage[page[view]]) {
      stopOfView[view] = opener;
    } else {
      name[stops] = nameOfPage[page[view]];
      previous[stops] = opener;
      stopOfView[view] = stops++;
    }
  }
  return { sessions, names, pagesIn, name: name.subarray(0, stops), previous: previous.subarray(0, stops) };
}
