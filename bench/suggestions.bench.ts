// npm run bench -- suggestions [SEEDS]: planted links on simulated sites, against the simulator's truth.
import { createRequire } from 'node:module';
import { LEARNERS } from '../analyzer/core/forecasters/index.js';
import { suggestLinks } from '../analyzer/core/insights/suggest/index.js';
import { unpackModel } from '../analyzer/core/run/model.js';
import { readText } from '../analyzer/core/text/index.js';
import { trafficOf } from '../analyzer/core/traffic/build.js';
import { mapSite } from '../analyzer/core/traffic/site-graph.js';
import { generateSite, simulate, snapshotOf, trueEffect } from '../demo/index.js';
import { median, rounded, secondsOf } from './measure.js';

const SITES = [
  { pages: 60, sessions: 5000 },
  { pages: 500, sessions: 10_000 },
  { pages: 3000, sessions: 20_000 },
];

export async function run([seeds = '3']: string[]) {
  // The threads need built code.
  const { analyze } = await import(createRequire(import.meta.url).resolve('#dist/analyzer/analyze.js'));
  const experiments = [];
  for (const [index, { pages, sessions }] of SITES.entries()) {
    for (let round = 0; round < Number(seeds); round++) {
      const seed = 100 * (index + 1) + round;
      const site = generateSite({ pages, seed, missingLink: true });
      const input = { sessions: [...simulate(site, { sessions, seed })], snapshot: snapshotOf(site) };
      let analysis;
      const whole = await secondsOf(async () => (analysis = await analyze(input)));

      const traffic = trafficOf(input.sessions);
      const { graph, texts } = mapSite(traffic, input.snapshot);
      const text = readText({ pages: texts, links: graph.links });
      const colony = LEARNERS.colony.colonyOf!(unpackModel(analysis.model).learned);
      let links;
      const own = await secondsOf(
        () =>
          ({ links } = suggestLinks({
            ...input,
            traffic,
            text,
            colony,
            weeklySessions: traffic.views.count / 4,
            now: 0,
            seed: 1,
          })),
      );

      const [want] = site.wants;
      const rank = links.findIndex(({ from, to }) => from === want.from && to === want.to) + 1;
      const truth = trueEffect(site, want, { sessions, seed });
      const effect = links[rank - 1]?.effect;
      const gain = ({ reachedBefore, reachedAfter }) => reachedAfter - reachedBefore;
      const errors = effect && {
        clicks: rounded(effect.clicksAfter / truth.clicksAfter),
        gain: rounded(gain(effect) / gain(truth)),
      };
      experiments.push({ pages, seed, rank, ...errors, share: rounded(own / whole) });
      console.error(JSON.stringify(experiments.at(-1)));
    }
  }
  const range = (key: 'clicks' | 'gain') => {
    const values = experiments.flatMap((experiment) => experiment[key] ?? []);
    return [Math.min(...values), Math.max(...values)];
  };
  return {
    experiments: experiments.length,
    inTopThree: experiments.filter(({ rank }) => rank >= 1 && rank <= 3).length,
    estimateOverTruth: { clicks: range('clicks'), gain: range('gain') },
    shareOfTheRun: rounded(median(experiments.map(({ share }) => share))),
  };
}
