import type { Predictor } from '../../../../contract/report/index.js';
import { sum } from '../../../../support/arrays.js';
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

/** Plain counting, which every learner is scored beside. */
export const BASELINES = {
  transitions: { predictor: transitionPredictor },
  popularity: { predictor: ({ graph, counts }) => tablePredictor(graph, counts) },
} satisfies Record<string, Forecaster>;
