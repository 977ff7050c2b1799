import type { Random } from '../../../../support/random.js';
import { Sequences } from '../../../../support/sequences.js';
import { type AntGraph, LONGEST_WALK } from './ant-graph.js';
import { LEAVE, LinkPheromone } from './link-pheromone.js';

export const NO_KEYWORD = -1;

/** Walks its own copy of the graph (sections 3.4.2 to 3.4.5). */
export class Ant {
  /** The latest walk is the start of this. */
  readonly path = new Int32Array(LONGEST_WALK);
  private readonly pageCount: number;
  private readonly neighbours: Sequences;
  private readonly pheromone: (LinkPheromone | undefined)[];
  private readonly visits: Uint8Array;
  /** By page: μ·L, and the version of μ that it was worked out for. */
  private readonly affinity: Float64Array;
  private readonly affinityVersion: Int32Array;
  /** By page: a bit for each of its keywords, modulo 32. Most raises touch none of a page's keywords. */
  private readonly keywordBits: Int32Array;
  private version = 0;
  private squaredLength = 0;
  private raised = NO_KEYWORD;
  private raise = 0;
  private inverseLength = 0;

  constructor(
    private readonly antGraph: AntGraph,
    /** μ. Call `preferenceChanged` after changing it. */
    private readonly preference: Float64Array,
    private readonly entries: readonly number[],
    private readonly boostedSteps: ReadonlySet<number>,
    private readonly random: Random,
  ) {
    this.neighbours = Sequences.revive(antGraph.neighbours);
    this.pageCount = this.neighbours.count;
    this.pheromone = Array.from({ length: this.pageCount });
    this.visits = new Uint8Array(this.pageCount);
    this.affinity = new Float64Array(this.pageCount);
    this.affinityVersion = new Int32Array(this.pageCount);
    this.keywordBits = new Int32Array(this.pageCount);
    this.preferenceChanged();
  }

  preferenceChanged(): void {
    this.version++;
    this.squaredLength = 0;
    for (const value of this.preference) this.squaredLength += value * value;
  }

  /** Walks with one keyword raised on a copy of μ, and gives the walk's length. */
  walk(raised: number): number {
    const { path, visits, random } = this;
    const { utilityLimit, repeatLimit, raise } = this.antGraph.parameters;
    this.raised = raised;
    this.raise = raised === NO_KEYWORD ? 0 : raise;
    const growth = raised === NO_KEYWORD ? 0 : raise * (2 * this.preference[raised] + raise);
    this.inverseLength = 1 / (Math.sqrt(this.squaredLength + growth) || 1);

    let page = this.entries[Math.floor(random() * this.entries.length)];
    let length = 0;
    let utility = 0;
    while (page !== LEAVE) {
      path[length++] = page;
      utility += this.utilityOf(page);
      if (++visits[page] > repeatLimit || length === LONGEST_WALK) break;
      // One page is no session, so the first step is taken whatever the first page gave.
      if (length > 1 && (utility >= utilityLimit || (visits[page] > 1 && this.endsInLoop(length)))) break;
      page = this.stepFrom(page, random(), length > 1);
    }
    for (let at = 0; at < length; at++) visits[path[at]] = 0;
    return length;
  }

  private stepFrom(page: number, draw: number, mayLeave: boolean): number {
    const { parameters } = this.antGraph;
    const links = (this.pheromone[page] ??= new LinkPheromone(
      this.neighbours.at(page),
      this.pageCount,
      parameters,
    ));
    if (links.settledOn !== LEAVE) return links.settledOn;
    const link = links.choose(draw, mayLeave);
    if (link === LEAVE) return LEAVE;
    const { neighbours } = links;
    const next = neighbours[link];
    let rivals = 0;
    for (let at = 0; at < neighbours.length; at++) rivals += this.appealOf(neighbours[at]);
    const boost = this.boostedSteps.has(page * this.pageCount + next) ? parameters.boost : 0;
    // Equation 7.
    links.reinforce((this.appealOf(next) / rivals) * parameters.deposit + boost);
    return next;
  }

  private appealOf(page: number): number {
    const { offsets } = this.antGraph.vectors;
    return offsets[page] === offsets[page + 1] ? 1 : Math.exp(this.utilityOf(page));
  }

  /** cos(μ, L), equation 5. */
  private utilityOf(page: number): number {
    if (this.affinityVersion[page] !== this.version) this.refreshAffinity(page);
    let affinity = this.affinity[page];
    if (this.keywordBits[page] & (1 << this.raised)) {
      const { offsets, items, values } = this.antGraph.vectors;
      for (let at = offsets[page]; at < offsets[page + 1]; at++) {
        if (items[at] === this.raised) affinity += this.raise * values[at];
      }
    }
    return affinity * this.inverseLength;
  }

  private refreshAffinity(page: number): void {
    const { offsets, items, values } = this.antGraph.vectors;
    this.affinity[page] = 0;
    for (let at = offsets[page]; at < offsets[page + 1]; at++) {
      this.affinity[page] += values[at] * this.preference[items[at]];
      this.keywordBits[page] |= 1 << items[at];
    }
    this.affinityVersion[page] = this.version;
  }

  /** Whether the walk ends with the same pages twice over. */
  private endsInLoop(length: number): boolean {
    const { path } = this;
    for (let period = 1; 2 * period <= length; period++) {
      let back = 1;
      while (back <= period && path[length - back] === path[length - back - period]) back++;
      if (back > period) return true;
    }
    return false;
  }
}
