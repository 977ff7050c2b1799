// npm run bench -- train [FOLDER]: the paper's training at its own size, beside the plain version of the tests.
import { clusterWalks } from '../analyzer/core/cluster/index.js';
import { antGraphOf, nestsOf, trainAnts } from '../analyzer/core/forecasters/paper/train.js';
import { parseSettings } from '../analyzer/core/run/settings.js';
import { readText } from '../analyzer/core/text/index.js';
import { trafficOf } from '../analyzer/core/traffic/build.js';
import { coverageOf } from '../analyzer/core/traffic/coverage.js';
import { periodOf } from '../analyzer/core/traffic/period.js';
import { mapSite } from '../analyzer/core/traffic/site-graph.js';
import { withTaskRunner } from '../analyzer/pool.js';
import { plainLearnPreference } from '../test/plain/paper.js';
import { rounded, secondsOf } from './measure.js';
import { readDataSet, simulatedDataSet } from './traffic.js';

/** The plain version would take many minutes over every ant, so it trains one in this many, for all rounds. */
const PLAIN_STRIDE = 100;

export async function run([folder]: string[]) {
  const { sessions, snapshot } = folder ? await readDataSet(folder) : simulatedDataSet(12_000);
  const traffic = trafficOf(sessions);
  const { graph, texts } = mapSite(traffic, snapshot);
  const text = readText({ pages: texts, links: graph.links });
  return withTaskRunner({}, async (runner) => {
    const context = {
      traffic,
      graph,
      coverage: coverageOf({ traffic, site: { timeZone: 'UTC' } }),
      settings: parseSettings({ method: 'paper' }),
      runner,
    };
    const period = periodOf(context, traffic.views.count);
    const clustering = clusterWalks({ walks: period.walks, pageCount: graph.names.length });
    const nests = nestsOf(context, period, clustering);
    let keywords = [];
    const seconds = await secondsOf(
      async () => ({ keywords } = await trainAnts(context, period, text, clustering, 'Training')),
    );
    const antGraph = antGraphOf(context, period, text, keywords);
    const some = nests.filter(
      (_, nest) => nest % PLAIN_STRIDE === PLAIN_STRIDE / 2 || nests.length <= PLAIN_STRIDE / 2,
    );
    const plainSeconds = await secondsOf(() => some.forEach((nest) => plainLearnPreference(antGraph, nest)));
    const walksOfAnAnt = keywords.length * antGraph.parameters.rounds;
    const [ours, plain] = [
      (nests.length * walksOfAnAnt) / seconds,
      (some.length * walksOfAnAnt) / plainSeconds,
    ];
    return {
      simulated: !folder,
      ants: nests.length,
      keywords: keywords.length,
      walks: nests.length * walksOfAnAnt,
      seconds: rounded(seconds),
      walksASecond: { trailcast: rounded(ours), plain: rounded(plain) },
      ratio: rounded(ours / plain),
    };
  });
}
