import type { PaperParameters } from '../../../../contract/method.js';
import { indices, sum } from '../../../../support/arrays.js';
import { type SparseRows, sparseRows } from '../../../../support/sparse.js';
import { NO_PARENT, type Traffic } from '../../traffic/index.js';

/** Pheromone laid so long ago that less than this share of it is left need not be replayed. */
const FORGOTTEN = 1e-12;

/** The choices from one page, in Ling et al.'s navigation model. */
class Choices {
  readonly counts = new Map<number, number>();
  private readonly pheromone = new Map<number, number>();
  private total = 0;
  private updatedTo = 0;

  count(next: number, weight: number): void {
    this.counts.set(next, (this.counts.get(next) ?? 0) + weight);
    this.total += weight;
  }

  /** η: a step's count over the mean count of the choices (equation 1). */
  support(next: number): number {
    return ((this.counts.get(next) ?? 0) * this.counts.size) / this.total;
  }

  /** τ ← (1 − ρ)τ + Qη for each session since the last call, in one go: η has not changed meanwhile. */
  catchUp(sessions: number, { pathEvaporation, pathDeposit }: PaperParameters): void {
    const elapsed = sessions - this.updatedTo;
    if (elapsed === 0) return;
    const kept = (1 - pathEvaporation) ** elapsed;
    const deposits = pathDeposit * (pathEvaporation === 0 ? elapsed : (1 - kept) / pathEvaporation);
    for (const next of this.counts.keys()) {
      this.pheromone.set(next, kept * (this.pheromone.get(next) ?? 0) + deposits * this.support(next));
    }
    this.updatedTo = sessions;
  }

  /** τ^α·η^β, normalised (equation 4), highest first. */
  preference({ pathAlpha, pathBeta }: PaperParameters): [number, number][] {
    const row = [...this.pheromone].map(([next, tau]) => [
      next,
      tau ** pathAlpha * this.support(next) ** pathBeta,
    ]);
    const total = sum(row.map(([, weight]) => weight));
    return row.map(([next, weight]): [number, number] => [next, weight / total]).sort((a, b) => b[1] - a[1]);
  }
}

/**
 * Replays the first `sessions` in order, and gives each page's choices. One more node, numbered
 * `pageCount`, stands for the outside: its row holds the entries, and a step to it is an exit.
 */
export function replay(
  traffic: Traffic,
  sessions: number,
  pageCount: number,
  parameters: PaperParameters,
): Choices[] {
  const { views, parent, dwell } = traffic;
  const { pathEvaporation, pathTimeWeight } = parameters;
  const outside = pageCount;
  const choices = indices(pageCount + 1).map(() => new Choices());
  const remembered =
    pathEvaporation === 0 ? sessions : Math.log(FORGOTTEN) / Math.log(1 - pathEvaporation) + 1;
  const timed =
    pathTimeWeight > 0 ? dwell.subarray(0, views.offsets[sessions]).filter((seconds) => seconds > 0) : [];
  const meanDwell = sum(timed) / timed.length;
  const weightOf = (view: number): number =>
    pathTimeWeight > 0 && dwell[view] > 0 ? (dwell[view] / meanDwell) ** pathTimeWeight : 1;

  const count = (session: number, from: number, next: number, weight: number): void => {
    if (sessions - session <= remembered) choices[from].catchUp(session, parameters);
    choices[from].count(next, weight);
  };
  for (let session = 0; session < sessions; session++) {
    const end = views.offsets[session + 1];
    for (let view = views.offsets[session]; view < end; view++) {
      const from = parent[view] === NO_PARENT ? outside : views.items[parent[view]];
      count(session, from, views.items[view], weightOf(view));
    }
    count(session, views.items[end - 1], outside, 1);
  }
  for (const row of choices) row.catchUp(sessions, parameters);
  return choices;
}

export function preferenceOf(choices: readonly Choices[], parameters: PaperParameters): SparseRows {
  return sparseRows(choices.map((row) => row.preference(parameters)));
}
