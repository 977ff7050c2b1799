export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function secondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Runs the contenders in turn, so that a busy spell hits them all, and gives the median of each. */
export async function interleave<Name extends string>(
  contenders: Record<Name, () => number | Promise<number>>,
  rounds = 3,
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const figures = names.map((): number[] => []);
  for (let round = 1; round <= rounds; round++) {
    for (const [index, name] of names.entries()) {
      figures[index].push(await contenders[name]());
      console.error(`round ${round}, ${name}: ${rounded(figures[index][round - 1])}`);
    }
  }
  return Object.fromEntries(names.map((name, index) => [name, median(figures[index])])) as Record<
    Name,
    number
  >;
}

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

export function geometricMean(values: number[]): number {
  return rounded(values.reduce((product, value) => product * value, 1) ** (1 / values.length));
}
