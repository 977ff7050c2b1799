import type { Exploration, ExploreColumn, ExploreQuery, TrailStep } from '../../../contract/explore.js';
import { NO_PARENT } from '../traffic/index.js';
import type { Paths } from './paths.js';
import { type Stops, stopsOf } from './stops.js';
import { searchable, searchableRow } from './table.js';

const ROWS = 10;
const MATCHES = 50;
const MOST_SOURCES = 100;

/** Where some stops lead, and how many of them lead nowhere. */
interface Step {
  reached: Int32Array;
  ended: number;
}

// Loops over every view are written out, since a large site has millions and the owner is waiting.
function withName({ views: { items: name } }: Stops, among: Int32Array, wanted: number): Int32Array {
  const found = new Int32Array(among.length);
  let count = 0;
  for (let index = 0; index < among.length; index++)
    if (name[among[index]] === wanted) found[count++] = among[index];
  return found.subarray(0, count);
}

function stepForward({ parent }: Stops, from: Int32Array): Step {
  const [WAITING, WENT_ON] = [1, 2];
  const state = new Uint8Array(parent.length);
  for (let index = 0; index < from.length; index++) state[from[index]] = WAITING;
  const reached = new Int32Array(parent.length);
  let count = 0;
  let ended = from.length;
  for (let stop = 0; stop < parent.length; stop++) {
    const opener = parent[stop];
    if (opener === NO_PARENT || state[opener] === 0) continue;
    if (state[opener] === WAITING) ended--;
    state[opener] = WENT_ON;
    reached[count++] = stop;
  }
  return { reached: reached.subarray(0, count), ended };
}

/** Two stops may share their opener, which then counts twice, so that the column adds up. */
function stepBackward({ parent }: Stops, from: Int32Array): Step {
  const reached = new Int32Array(from.length);
  let count = 0;
  for (let index = 0; index < from.length; index++)
    if (parent[from[index]] !== NO_PARENT) reached[count++] = parent[from[index]];
  return { reached: reached.subarray(0, count), ended: from.length - count };
}

function busiestFirst(counts: Int32Array, names: readonly string[]): number[] {
  return [...counts.keys()]
    .filter((id) => counts[id] > 0)
    .sort((a, b) => counts[b] - counts[a] || (names[a] < names[b] ? -1 : 1));
}

function rankedLabels(column: Paths['source'], labels: string[]): string[] {
  const counts = new Int32Array(labels.length);
  for (let session = 0; session < column.length; session++) counts[column[session]]++;
  return busiestFirst(counts, labels).map((id) => labels[id]);
}

/** The trail follows the fold: a page stands for its section, and steps within that are one. */
function trailOf(paths: Paths, stops: Stops, { chosen, sections }: ExploreQuery): TrailStep[] {
  const trail: TrailStep[] = [];
  for (const [index, place] of chosen.entries()) {
    const page = stops.nameOf(place);
    const isKnown =
      sections.includes(page) || (stops.pages.find(page) ?? paths.pages.find(page)) !== undefined;
    if (!isKnown && page.includes('*')) break;
    if (sections.includes(page) && trail.at(-1)?.page === page) trail.pop();
    trail.push({ page, chosen: index + 1, ...(!isKnown && { isUnknown: true }) });
  }
  return trail;
}

export function explore(paths: Paths, query: ExploreQuery): Exploration {
  const stops = stopsOf(paths, query);
  const { names } = stops.pages;
  const { items } = stops.views;
  const steps = trailOf(paths, stops, query);
  const trail = steps.map(({ page }) => stops.pages.find(page) ?? -1);
  const titleOf = (id: number): string | undefined =>
    paths.titles[paths.pages.find(names[id]) ?? -1] || undefined;
  const search = query.search && searchable(query.search);
  /** The very page that was asked for comes first. */
  const matching = (ids: number[], text: string): number[] =>
    ids
      .filter((id) => searchableRow(names[id], titleOf(id)).includes(text))
      .sort((a, b) => Number(searchable(names[b]) === text) - Number(searchable(names[a]) === text));

  function column(index: number, total: number, { reached, ended }: Step): ExploreColumn {
    const counts = new Int32Array(names.length);
    for (let at = 0; at < reached.length; at++) counts[items[reached[at]]]++;
    const ranked = busiestFirst(counts, names);
    const matches = index === 0 && search ? matching(ranked, search) : undefined;
    const shown = (matches ?? ranked).slice(0, query.rows[index] || (matches ? MATCHES : ROWS));
    if (counts[trail[index]] > 0 && !shown.includes(trail[index])) shown.push(trail[index]);
    return {
      total,
      extraTabs: reached.length + ended - total,
      rows: shown.map((id) => ({
        page: names[id],
        ...(stops.folds.has(names[id])
          ? { folds: stops.folds.of(names[id]) }
          : titleOf(id) && { title: titleOf(id) }),
        count: counts[id],
      })),
      others: {
        pages: ranked.length - shown.length,
        count: shown.reduce((rest, id) => rest - counts[id], reached.length),
      },
      ended,
      matches: matches?.length,
    };
  }

  const all = new Int32Array(items.length);
  for (let stop = 0; stop < all.length; stop++) all[stop] = stop;
  let step: Step = { reached: all, ended: 0 };
  const columns = [column(0, all.length, step)];
  for (const name of trail) {
    const chosen = withName(stops, step.reached, name);
    step = query.direction === 'forward' ? stepForward(stops, chosen) : stepBackward(stops, chosen);
    columns.push(column(columns.length, chosen.length, step));
  }
  const emptyFolds = query.sections.filter((section) => !stops.folds.has(section));
  return {
    sessions: stops.views.count,
    oneIn: paths.oneIn,
    trail: steps,
    columns,
    ...(emptyFolds.length > 0 && { emptyFolds }),
    groups: [...paths.groups],
    sources: rankedLabels(paths.source, paths.labels.names).slice(0, MOST_SOURCES),
    devices: rankedLabels(paths.device, paths.labels.names),
    sections: paths.sections.names,
  };
}
