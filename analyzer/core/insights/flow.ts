import type { Flow, SiteMap } from '../../../contract/report/insights.js';
import type { Movement } from '../traffic/fold.js';
import { busiest, countStepsAmong, type PageCounts } from './tally.js';

const STEPS = 4;
const PAGES_A_STEP = 6;
const MAP_PAGES = 20;
const MAP_TRAILS = 40;

export function findFlow({ pages, walks }: Movement): Flow {
  const { offsets, items } = walks;
  const counts = Array.from({ length: STEPS }, () => new Int32Array(pages.size));
  for (let session = 0; session < walks.count; session++) {
    const steps = Math.min(STEPS, walks.lengthOf(session));
    for (let step = 0; step < steps; step++) counts[step][items[offsets[session] + step]]++;
  }

  const nodes: Flow['nodes'] = [];
  const nodeOf = counts.map((count, step) => {
    const shown = busiest(count, PAGES_A_STEP + 1);
    const nodeOfPage = new Int32Array(pages.size).fill(nodes.length + PAGES_A_STEP);
    for (const [rank, page] of shown.entries()) {
      if (rank < PAGES_A_STEP) nodeOfPage[page] = nodes.length;
      nodes.push({ step, ...(rank < PAGES_A_STEP && { page: pages.names[page] }), sessions: 0, left: 0 });
    }
    return nodeOfPage;
  });

  const between = new Int32Array(nodes.length ** 2);
  for (let session = 0; session < walks.count; session++) {
    const length = walks.lengthOf(session);
    let previous = 0;
    for (let step = 0; step < Math.min(STEPS, length); step++) {
      const node = nodeOf[step][items[offsets[session] + step]];
      nodes[node].sessions++;
      if (step === length - 1) nodes[node].left++;
      if (step > 0) between[previous * nodes.length + node]++;
      previous = node;
    }
  }
  const links = [...between].flatMap((sessions, at) =>
    sessions > 0 ? [{ from: Math.floor(at / nodes.length), to: at % nodes.length, sessions }] : [],
  );
  return { nodes, links };
}

export function findSiteMap(traffic: Movement, { seen, entries, exits }: PageCounts): SiteMap {
  const { names } = traffic.pages;
  const shown = busiest(seen, MAP_PAGES);
  const trails = countStepsAmong(traffic, shown, 1)
    .map(({ from, to, sessions }) => ({ from: names[from], to: names[to], sessions }))
    .sort((a, b) => b.sessions - a.sessions);
  // Each page keeps its busiest way in, so that none looks cut off.
  const waysIn = new Set(shown.flatMap((page) => trails.find(({ to }) => to === names[page]) ?? []));
  const kept = new Set([...new Set([...waysIn, ...trails])].slice(0, MAP_TRAILS));
  return {
    pages: shown.map((id) => ({
      page: names[id],
      sessions: seen[id],
      entries: entries[id],
      exits: exits[id],
    })),
    trails: trails.filter((trail) => kept.has(trail)),
  };
}
