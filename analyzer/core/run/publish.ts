import { isUnsafePage } from '../../../contract/page/unsafe.js';
import type { Accuracy, Forecast, Predictor, Scoreboard } from '../../../contract/report/index.js';
import type { Analysis } from '../../../contract/run.js';
import { indices, largest } from '../../../support/arrays.js';
import { journeyShares } from '../forecast/shares.js';
import { forecastViews } from '../forecast/views.js';
import type { Period } from '../traffic/period.js';
import type { Study } from './context.js';

/** A page that fewer visits saw is not given out to the public. */
const PUBLIC_VISITS = 20;
const PUBLIC_PAGES = 2000;
const PUBLIC_NEXT_PAGES = 5;

export interface Membership {
  /** By session: an index into `ids`. */
  ofSession: Uint8Array;
  ids: readonly string[];
}

/** Puts shares and ranges to the journeys, and adds the views to expect. */
export function forecastOf(
  { traffic, graph }: Study,
  period: Period,
  journeys: readonly (readonly number[])[],
  groups: Membership,
): Forecast {
  const groupOfWalk = period.recent.map((session) => groups.ofSession[session]);
  const shares = journeyShares(journeys, period.walks, groupOfWalk, graph.names.length);
  return {
    journeys: shares.map(({ share, adds, group }, index) => ({
      pages: journeys[index].map((page) => graph.names[page]),
      share,
      adds,
      group: group === undefined ? undefined : groups.ids[group],
    })),
    views: forecastViews(traffic, graph, period.until),
  };
}

/** The colony gives way to a baseline that clearly beat it. The paper's method is shown as it is. */
export function choosePublished({ settings: { method } }: Study, trial?: Scoreboard): Accuracy['published'] {
  if (method === 'paper' || !trial) return { nextPage: method, journeys: method };
  const [best] = largest(trial.nextPage, 1, ({ mrr }) => mrr.value);
  return {
    nextPage: trial.verdict.nextPage === 'worse' ? best.forecaster : method,
    journeys: trial.verdict.journeys === 'worse' ? 'commonest' : method,
  };
}

export function publicNextPages(
  { traffic: { views }, graph }: Study,
  predictor: Predictor,
): Analysis['nextPages'] {
  const visits = new Uint32Array(graph.names.length);
  const lastVisitor = new Int32Array(graph.names.length).fill(-1);
  for (let session = 0; session < views.count; session++) {
    for (let view = views.offsets[session]; view < views.offsets[session + 1]; view++) {
      if (lastVisitor[views.items[view]] !== session) visits[views.items[view]]++;
      lastVisitor[views.items[view]] = session;
    }
  }
  const open = indices(visits.length).filter(
    (page) => graph.crawled[page] && visits[page] >= PUBLIC_VISITS && !isUnsafePage(graph.names[page]),
  );
  const isPublic = new Set(open.map((page) => graph.names[page]));
  return Object.fromEntries(
    largest(open, PUBLIC_PAGES, (page) => visits[page]).map((page) => [
      graph.names[page],
      predictor([graph.names[page]], 4 * PUBLIC_NEXT_PAGES)
        .filter(({ url }) => isPublic.has(url))
        .slice(0, PUBLIC_NEXT_PAGES),
    ]),
  );
}
