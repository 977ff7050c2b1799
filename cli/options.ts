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
