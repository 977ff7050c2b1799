import type { ExploreQuery } from '../../../contract/explore.js';
import { Counter } from '../../../support/counter.js';
import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import { fold, type Steps } from '../traffic/fold.js';
import { NO_PARENT } from '../traffic/index.js';
import { missingIn } from './behaviours.js';
import { sessionsPassing } from './filter.js';
import type { Paths } from './paths.js';
import { pagesAt } from './places.js';

/** The chosen visits after folding. A stop is a view, with the views that follow it within its section. */
export interface Stops extends Steps {
  /** By section: how many pages it stands for. */
  folds: Counter;
  /** The name under which a page or a section shows. */
  nameOf: (place: string) => string;
}

/** Only these sessions, each followed by the missing pages that it met. */
function stepsOf({ pages, views, parent }: Paths, sessions: Int32Array, missing: Paths['broken']): Steps {
  const names = missing.length > 0 ? new Interner(pages.names) : pages;
  const missingOf = new Map<number, Paths['broken']>();
  for (const step of missing) missingOf.set(step.session, [...(missingOf.get(step.session) ?? []), step]);
  const offsets = new Uint32Array(sessions.length + 1);
  const [items, opener] = [0, 1].map(() => new Int32Array(parent.length + missing.length));
  let count = 0;
  for (let index = 0; index < sessions.length; index++) {
    const [session, first] = [sessions[index], count];
    for (let view = views.offsets[session]; view < views.offsets[session + 1]; view++, count++) {
      items[count] = views.items[view];
      opener[count] = parent[view] === NO_PARENT ? NO_PARENT : count - (view - parent[view]);
    }
    for (const { page, from = '' } of missingOf.get(session) ?? []) {
      const position = items.subarray(first, count).indexOf(names.find(from) ?? -1);
      opener[count] = position < 0 ? NO_PARENT : first + position;
      items[count++] = names.idOf(page);
    }
    offsets[index + 1] = count;
  }
  return {
    pages: names,
    views: new Sequences(offsets, items.subarray(0, count)),
    parent: opener.subarray(0, count),
  };
}

export function stopsOf(paths: Paths, { filter, sections }: ExploreQuery): Stops {
  const sessions = sessionsPassing(paths, filter);
  const missing = missingIn(paths, filter);
  const steps =
    sessions.length === paths.views.count && !missing ? paths : stepsOf(paths, sessions, missing ?? []);
  const folds = new Counter();
  if (sections.length === 0) return { ...steps, folds, nameOf: (place) => place };
  const members = sections.map((section) => pagesAt(paths, section));
  const sectionOf = (page = -1) => sections.find((_, index) => members[index][page]);
  const { pages, views, parent } = fold(steps, (page) => {
    const section = sectionOf(page);
    if (section) folds.add(section);
    return section ?? steps.pages.names[page];
  });
  return { pages, views, parent, folds, nameOf: (place) => sectionOf(paths.pages.find(place)) ?? place };
}
