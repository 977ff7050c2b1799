import { UserError } from '../support/errors.js';

export const METHODS = ['colony', 'paper'] as const;
export type Method = (typeof METHODS)[number];

export const MOST_JOURNEYS = 1000;

interface Parameter {
  default: number;
  min: number;
  max: number;
  integer?: boolean;
  help: string;
}

const share = (value: number, help: string): Parameter => ({ default: value, min: 0, max: 1, help });
const weight = (value: number, help: string): Parameter => ({ default: value, min: 0, max: 100, help });
const count = (value: number, max: number, help: string): Parameter => ({
  default: value,
  min: 1,
  max,
  integer: true,
  help,
});

/** Every parameter of the two papers. A default is the paper's value wherever the paper gives one. */
export const PAPER_PARAMETERS = {
  keywordMin: share(0.6, 'lowest peak TF-IDF of an important keyword'),
  keywordMax: share(0.9, 'highest peak TF-IDF of an important keyword'),
  keywords: count(165, 100_000, 'number of important keywords'),
  clusters: count(806, 100_000, 'largest clusters that get an ant'),
  highShare: share(0.2, 'share of text preferences that start high'),
  lowShare: share(0.2, 'share of text preferences that start low'),
  highFrom: share(0.8, 'value at which high text preference begins'),
  lowUpTo: share(0.2, 'value at which low text preference ends'),
  surfing: share(0.8, 'chance that the random surfer follows a link (p)'),
  deposit: weight(2.2, 'weight of the logit deposit (epsilon)'),
  boost: weight(0.2, "extra deposit on the cluster's own steps"),
  evaporation: share(0.8, "share of a page's pheromone that outlasts a step from it"),
  utilityLimit: weight(0.2, 'utility at which an ant stops'),
  repeatLimit: count(4, 100, 'visits to one page after which an ant stops'),
  rounds: count(1000, 1_000_000, 'rounds of learning'),
  raise: share(0.1, 'step by which a text preference is raised'),
  ants: count(200, 100_000, 'ants released for each text preference'),
  antWalks: count(2, 1000, 'walks of each released ant'),
  lastWalks: count(50, 10_000, 'last walks whose medoid is the artificial session'),
  lowThreshold: share(0.5, 'lowest similarity at which validation counts a match'),
  threshold: share(0.6, 'middle similarity at which validation counts a match'),
  highThreshold: share(0.7, 'highest similarity at which validation counts a match'),
  pathEvaporation: share(0.1, 'preferred paths: pheromone lost with each session (rho)'),
  pathDeposit: { ...weight(1, 'preferred paths: pheromone laid for each unit of support (Q)'), min: 0.001 },
  pathAlpha: { ...weight(1, 'preferred paths: weight of pheromone (alpha)'), max: 10 },
  pathBeta: { ...weight(1, 'preferred paths: weight of support (beta)'), max: 10 },
  pathTimeWeight: share(0, 'preferred paths: how far viewing time weights a step'),
} satisfies Record<string, Parameter>;

export type PaperParameters = Record<keyof typeof PAPER_PARAMETERS, number>;

/** Checks overrides of the parameters, and fills in the rest. */
export function parseParameters(overrides: Readonly<Record<string, number>> = {}): PaperParameters {
  const known = new Map<string, Parameter>(Object.entries(PAPER_PARAMETERS));
  const values = Object.fromEntries([...known].map(([name, parameter]) => [name, parameter.default]));
  for (const [name, value] of Object.entries(overrides)) {
    const parameter = known.get(name);
    if (!parameter)
      throw new UserError(`There is no parameter "${name}"; "trailcast analyze --help" lists them.`);
    const { min, max, integer } = parameter;
    if (!(value >= min && value <= max) || (integer && !Number.isInteger(value))) {
      throw new UserError(
        `The parameter "${name}" must be a ${integer ? 'whole ' : ''}number from ${min} to ${max}.`,
      );
    }
    values[name] = value;
  }
  const parameters = values as PaperParameters;
  for (const [low, high] of [
    ['keywordMin', 'keywordMax'],
    ['lowUpTo', 'highFrom'],
  ] as const) {
    if (parameters[low] > parameters[high])
      throw new UserError(`The parameter "${low}" must not be above "${high}".`);
  }
  if (parameters.highShare + parameters.lowShare > 1) {
    throw new UserError('The parameters "highShare" and "lowShare" must not add up to more than 1.');
  }
  return parameters;
}
