import { InvalidArgumentError } from 'commander';

/** Parses a flag's value as a whole number within bounds. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** Gathers a flag that may be given many times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Gathers `name=number` flags. An empty value stands for the default. */
export function assignment(
  text: string,
  earlier?: Record<string, number | undefined>,
): Record<string, number | undefined> {
  const [, name, value] = /^(\w+)=(.*)$/.exec(text) ?? [];
  if (!name || Number.isNaN(Number(value))) throw new InvalidArgumentError('Write it as rounds=500.');
  return { ...earlier, [name]: value === '' ? undefined : Number(value) };
}
