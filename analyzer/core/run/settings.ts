import { type Goal, parseGoals } from '../../../contract/goal.js';
import {
  type Method,
  METHODS,
  MOST_JOURNEYS,
  type PaperParameters,
  parseParameters,
} from '../../../contract/method.js';
import { parseSections } from '../../../contract/site/sections.js';
import { UserError } from '../../../support/errors.js';
import type { Family } from '../forecasters/colony/features.js';

export interface AnalysisSettings {
  method: Method;
  /** With none, they are guessed. */
  goals: Goal[];
  /** Patterns such as `/products/*`. With none, they are found. */
  sections: readonly string[];
  /** How many journeys to forecast. */
  journeys: number;
  seed: number;
  parameters: PaperParameters;
  /** Families of the colony's terms to leave out, to measure what they add. */
  without: readonly Family[];
  /** With more sessions than this, all are counted and a sample is studied. */
  largestSample: number;
}

export type SettingsInput = Partial<Omit<AnalysisSettings, 'parameters' | 'goals'>> & {
  /** As objects, or as text such as `signup=/thanks*`. The first is the main one. */
  goals?: readonly (string | Goal)[];
  parameters?: Record<string, number>;
};

export function checkWholeNumber(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new UserError(`The setting "${name}" is ${value}; give a whole number from ${min} to ${max}.`);
}

export function parseSettings({
  method = 'colony',
  goals = [],
  sections = [],
  journeys = 20,
  seed = 1,
  parameters,
  without = [],
  largestSample = 1_000_000,
}: SettingsInput): AnalysisSettings {
  if (!METHODS.includes(method))
    throw new UserError(`There is no method "${method}"; give ${METHODS.join(' or ')}.`);
  return {
    method,
    goals: parseGoals(goals),
    sections: parseSections(sections),
    journeys: checkWholeNumber('journeys', journeys, 1, MOST_JOURNEYS),
    seed: checkWholeNumber('seed', seed, 0, 2 ** 32 - 1),
    parameters: parseParameters(parameters),
    without,
    largestSample: checkWholeNumber('largestSample', largestSample, 1000, 10_000_000),
  };
}
