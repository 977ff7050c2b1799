import type { Prediction, Predictor } from '../../../../contract/report/index.js';
import { indices, largest, sum } from '../../../../support/arrays.js';
import { Interner } from '../../../../support/interner.js';
import type { SparseRows } from '../../../../support/sparse.js';
import type { Counts } from '../../traffic/counts.js';
import type { SiteGraph } from '../../traffic/site-graph.js';

/**
 * Ranks next pages by their weight in the current page's row, and then by how many clicks lead to them.
 * `rowTotals` is what each row's weights are out of. With no rows, that is popularity alone.
 */
export function tablePredictor(
  { names, gone }: Pick<SiteGraph, 'names' | 'gone'>,
  { steps, views }: Counts,
  table?: { rows: SparseRows; rowTotal: (page: number) => number },
): Predictor {
  const pages = new Interner(names);
  const allViews = sum(views) + 1;
  const popularity = new Float64Array(names.length);
  for (let at = 0; at < steps.items.length; at++) popularity[steps.items[at]] += steps.values[at] / allViews;
  const popular = largest(indices(names.length), Infinity, (page) => popularity[page]).filter(
    (page) => popularity[page] > 0 && !gone[page],
  );
  const rank = (page: number | undefined, top: number): Prediction[] => {
    const chances = new Map(popular.slice(0, top + 1).map((next) => [next, popularity[next]]));
    if (page !== undefined) chances.delete(page);
    if (page !== undefined && table) {
      const { offsets, items, values } = table.rows;
      // One imagined visit that goes by popularity fills in for the steps never seen.
      const imagined = 1 / (views[page] + 1);
      for (const [next, chance] of chances) chances.set(next, imagined * chance);
      for (let at = offsets[page]; at < offsets[page + 1]; at++) {
        const next = items[at];
        if (next >= names.length || gone[next]) continue;
        chances.set(next, ((1 - imagined) * values[at]) / table.rowTotal(page) + imagined * popularity[next]);
      }
    }
    return largest([...chances], top, ([, chance]) => chance).map(([next, probability]) => ({
      url: names[next],
      probability,
    }));
  };
  // A page may lead to tens of thousands of others, and is asked about again and again.
  const answers = new Map<number | undefined, { top: number; ranked: Prediction[] }>();
  return (visit, top) => {
    const page = pages.find(visit[visit.length - 1]);
    if (answers.get(page)?.top !== top) answers.set(page, { top, ranked: rank(page, top) });
    return answers.get(page)!.ranked.map((prediction) => ({ ...prediction }));
  };
}

export function transitionPredictor(graph: Pick<SiteGraph, 'names' | 'gone'>, counts: Counts): Predictor {
  const { offsets, values } = counts.steps;
  // With tabs, one view can lead to several.
  const rowTotals = counts.views.map((views, page) =>
    Math.max(views, sum(values.subarray(offsets[page], offsets[page + 1]))),
  );
  return tablePredictor(graph, counts, { rows: counts.steps, rowTotal: (page) => rowTotals[page] });
}
