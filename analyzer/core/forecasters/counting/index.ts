import type { Predictor } from '../../../../contract/report/index.js';
import { indices, largest, sum } from '../../../../support/arrays.js';
import type { Sequences } from '../../../../support/sequences.js';
import { distinctWalks } from '../../traffic/walks.js';
import type { Forecaster, NextPageModel } from '../forecaster.js';
import { tablePredictor } from './table.js';

function transitionPredictor({ graph, counts }: NextPageModel): Predictor {
  const { offsets, values } = counts.steps;
  // With tabs, one view can lead to several.
  const rowTotals = counts.views.map((views, page) =>
    Math.max(views, sum(values.subarray(offsets[page], offsets[page + 1]))),
  );
  return tablePredictor(graph, counts, { rows: counts.steps, rowTotal: (page) => rowTotals[page] });
}

/** The sessions that were repeated most, page for page. */
export function commonestWalks(walks: Sequences, gone: Uint8Array, count: number): number[][] {
  const distinct = distinctWalks(walks);
  const standing = indices(distinct.walks.count).filter((walk) =>
    distinct.walks.at(walk).every((page) => !gone[page]),
  );
  return largest(standing, count, (walk) => distinct.weights[walk]).map((walk) => [
    ...distinct.walks.at(walk),
  ]);
}

const transitions: Forecaster = {
  predictor: transitionPredictor,
  journeys: async ({ graph }, { period, journeys }) => commonestWalks(period.walks, graph.gone, journeys),
};

/** Plain counting, which every learner is scored beside. */
export const BASELINES = {
  transitions,
  commonest: transitions,
  popularity: { ...transitions, predictor: ({ graph, counts }) => tablePredictor(graph, counts) },
} satisfies Record<string, Forecaster>;
