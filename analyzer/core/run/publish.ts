import { isUnsafePage } from '../../../contract/page/unsafe.js';
import type { Accuracy, Predictor, Scoreboard } from '../../../contract/report/index.js';
import type { Analysis } from '../../../contract/run.js';
import { indices, largest } from '../../../support/arrays.js';
import { LEARNERS } from '../forecasters/index.js';
import { NO_NETWORK } from '../traffic/index.js';
import type { AnalysisContext } from './context.js';

/** A page that fewer visits saw is not given out to the public. */
const PUBLIC_VISITS = 20;
/** Nor is one that a single network could have made popular. */
const PUBLIC_NETWORKS = 3;
const PUBLIC_PAGES = 2000;
const PUBLIC_NEXT_PAGES = 5;

/** A method may give way to a baseline that clearly beat it. */
export function choosePublished(
  { settings: { method } }: AnalysisContext,
  holdout?: Scoreboard,
): Accuracy['published'] {
  const yields = LEARNERS[method].yieldsToCounting && holdout?.verdict.nextPage === 'worse';
  return {
    nextPage: yields ? largest(holdout.nextPage, 1, ({ mrr }) => mrr.value)[0].forecaster : method,
    journeys: 'routes',
  };
}

export function publicNextPages(
  { traffic: { views, network }, graph }: AnalysisContext,
  makePredictor: () => Predictor,
): Analysis['nextPages'] {
  if (!graph.crawled.includes(1)) return {};
  const visits = new Uint32Array(graph.names.length);
  const senders = Array.from(visits, () => new Set<number>());
  const lastVisitor = new Int32Array(graph.names.length).fill(-1);
  for (let session = 0; session < views.count; session++) {
    for (let view = views.offsets[session]; view < views.offsets[session + 1]; view++) {
      if (lastVisitor[views.items[view]] !== session) visits[views.items[view]]++;
      lastVisitor[views.items[view]] = session;
      const known = senders[views.items[view]];
      if (known.size < PUBLIC_NETWORKS)
        known.add(network[session] === NO_NETWORK ? -1 - session : network[session]);
    }
  }
  const open = indices(visits.length).filter(
    (page) =>
      graph.crawled[page] &&
      visits[page] >= PUBLIC_VISITS &&
      senders[page].size >= PUBLIC_NETWORKS &&
      !isUnsafePage(graph.names[page]),
  );
  const predictor = makePredictor();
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
