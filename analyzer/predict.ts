import { toKnownPage } from '../contract/page/index.js';
import type { Prediction } from '../contract/report/index.js';
import { predictorOf } from './core/forecasters/index.js';
import { unpackModel } from './core/run/model.js';

/** Gives the likeliest next pages of a visit so far, best first. The visit may be pages or whole URLs. */
export function loadPredictor(model: Uint8Array): (visit: readonly string[], top?: number) => Prediction[] {
  const unpacked = unpackModel(model);
  const predictor = predictorOf(unpacked.forecaster, unpacked);
  const known = new Set(unpacked.graph.names);
  const pageOf = (url: string): string => toKnownPage(url, unpacked.rules, (page) => known.has(page)) ?? url;
  return (visit, top = 10) => predictor(visit.map(pageOf), top);
}
