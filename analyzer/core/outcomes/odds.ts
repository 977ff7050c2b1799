/** No forecast is surer than this. */
const LEAST_CHANCE = 1e-5;

export function logit(chance: number): number {
  const bounded = Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, chance));
  return Math.log(bounded / (1 - bounded));
}

export function sigmoid(odds: number): number {
  return Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, 1 / (1 + Math.exp(-odds))));
}
