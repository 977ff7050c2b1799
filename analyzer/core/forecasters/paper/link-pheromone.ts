import type { PaperParameters } from '../../../../contract/method.js';

/** Algorithm 3.1 found no link: the surfer leaves the site. */
export const LEAVE = -1;
/** Far below the step between two 32-bit random numbers, so rivals this weak are never drawn. */
const NEGLIGIBLE = 2 ** -48;
const RESCALE_ABOVE = 1e100;

/**
 * The pheromone on the links out of one page. Evaporating and normalising would touch every link,
 * so the levels are left as they are and each deposit is scaled up instead.
 */
export class LinkPheromone {
  /** Once one link holds all the pheromone, nothing can change that: this is then its page. */
  settledOn = LEAVE;
  private readonly levels: Float64Array;
  private onLinks: number;
  private offLinks: number;
  /** The link last reinforced, and the summed levels before it: most draws fall on it again. */
  private favourite = 0;
  private beforeFavourite = 0;

  /** Equation 4: what it leaves for pages that are not linked is the chance of leaving. */
  constructor(
    readonly neighbours: Int32Array,
    pageCount: number,
    private readonly parameters: PaperParameters,
  ) {
    const level = parameters.surfing / neighbours.length + (1 - parameters.surfing) / pageCount;
    this.levels = new Float64Array(neighbours.length).fill(level);
    this.onLinks = neighbours.length === 0 ? 0 : level * neighbours.length;
    this.offLinks = 1 - this.onLinks;
  }

  /** The roulette of algorithm 3.1. Gives an index into `neighbours`, or LEAVE. */
  choose(draw: number, mayLeave: boolean): number {
    const { levels } = this;
    const mark = draw * (this.onLinks + (mayLeave ? this.offLinks : 0));
    if (mark >= this.onLinks) return LEAVE;
    if (mark >= this.beforeFavourite && mark < this.beforeFavourite + levels[this.favourite])
      return this.favourite;
    let link = 0;
    let before = 0;
    while (link < levels.length - 1 && before + levels[link] <= mark) before += levels[link++];
    this.favourite = link;
    this.beforeFavourite = before;
    return link;
  }

  /** Evaporates this page's links, deposits on the one just chosen, and normalises. */
  reinforce(amount: number): void {
    const { levels, favourite } = this;
    const scaled =
      (amount * (this.onLinks + this.offLinks)) / Math.max(this.parameters.evaporation, NEGLIGIBLE);
    levels[favourite] += scaled;
    this.onLinks += scaled;
    const total = this.onLinks + this.offLinks;
    if (total - levels[favourite] < NEGLIGIBLE * total) this.settledOn = this.neighbours[favourite];
    if (total < RESCALE_ABOVE) return;
    for (let link = 0; link < levels.length; link++) levels[link] /= total;
    this.onLinks /= total;
    this.offLinks /= total;
    this.beforeFavourite /= total;
  }
}
