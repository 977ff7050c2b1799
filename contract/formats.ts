import { UserError } from '../support/errors.js';

/** Takes a stored value from one format to the next. It knows both as they were, and is never changed. */
export type Upgrade = (stored: never) => object;

/** The format that these steps lead to. The first takes format 1 to format 2. */
export const formatAfter = (steps: readonly Upgrade[]): number => steps.length + 1;

/** Brings a stored value up to today's format. `what` begins the sentence of a refusal. */
export function upgrade<Current>(what: string, stored: unknown, steps: readonly Upgrade[]): Current {
  const format = (stored as { format?: unknown } | null | undefined)?.format;
  if (typeof format !== 'number' || !Number.isInteger(format) || format < 1)
    throw new UserError(`${what} is damaged or is not one of Trailcast's; run "trailcast analyze" again.`);
  if (format > formatAfter(steps)) {
    throw new UserError(
      `${what} has format ${format}, and this Trailcast reads up to ${formatAfter(steps)}; upgrade Trailcast.`,
    );
  }
  return steps
    .slice(format - 1)
    .reduce(
      (value, step, done) => ({ ...step(value as never), format: format + done + 1 }),
      stored,
    ) as Current;
}
