import { seededRandom } from '../../support/random.js';

export type Point = [x: number, y: number];

const SWAPS = 20_000;

/**
 * Gives each page a cell, with busy trails short, by simulated annealing. A force layout would let
 * labels overlap; cells cannot. `weights[a][b]` is the pull between two pages, the same both ways.
 */
export function placePages(weights: number[][], cells: Point[]): Point[] {
  const random = seededRandom(1);
  const distance = cells.map(([x, y]) => cells.map(([otherX, otherY]) => Math.hypot(x - otherX, y - otherY)));
  // Indexes past the last page hold the empty cells.
  const cellOf = [...cells.keys()];
  const costOfMove = (page: number, other: number): number => {
    const [from, to] = [distance[cellOf[page]], distance[cellOf[other]]];
    let cost = 0;
    for (let third = 0; page < weights.length && third < weights.length; third++) {
      if (third !== other) cost += weights[page][third] * (to[cellOf[third]] - from[cellOf[third]]);
    }
    return cost;
  };
  for (let swap = 0; swap < SWAPS; swap++) {
    const [a, b] = [Math.floor(random() * weights.length), Math.floor(random() * cells.length)];
    const temperature = (distance[0][1] / 2) * (1 - swap / SWAPS) ** 3;
    if (costOfMove(a, b) + costOfMove(b, a) < -temperature * Math.log(random())) {
      [cellOf[a], cellOf[b]] = [cellOf[b], cellOf[a]];
    }
  }
  return weights.map((_, page) => cells[cellOf[page]]);
}
