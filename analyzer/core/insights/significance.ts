/** A count out of so many sessions or, under the Poisson model, over so many days. */
export interface Sample {
  count: number;
  size: number;
}

const term = (seen: number, expected: number): number => (seen > 0 ? seen * Math.log(seen / expected) : 0);

/** The likelihood-ratio statistic G against one shared rate. By chance it is about `samples.length - 1`. */
export function deviance(samples: readonly Sample[], model: 'poisson' | 'binomial'): number {
  const pooled = pool(samples);
  const rate = pooled.count / pooled.size;
  let sum = 0;
  for (const { count, size } of samples) {
    sum += term(count, size * rate);
    if (model === 'binomial') sum += term(size - count, size * (1 - rate));
  }
  return Math.max(0, 2 * sum);
}

/** The same for one Poisson count against a known mean. */
export const excessDeviance = (seen: number, expected: number): number =>
  2 * (term(seen, expected) - seen + expected);

export function pool(samples: readonly Sample[]): Sample {
  const pooled = { count: 0, size: 0 };
  for (const { count, size } of samples) {
    pooled.count += count;
    pooled.size += size;
  }
  return pooled;
}

/**
 * The chance of a squared t statistic this large, erring high: Wallace's normal approximation of t,
 * then Mills' bound on the normal tail. With infinite `freedom` the statistic is a squared z.
 */
export function chanceOf(squared: number, freedom = Infinity): number {
  const zSquared = freedom === Infinity ? squared : (freedom - 0.5) * Math.log1p(squared / freedom);
  return Math.min(1, Math.sqrt(2 / (Math.PI * zSquared)) * Math.exp(-zSquared / 2));
}
