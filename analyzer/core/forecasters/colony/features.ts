export type Family = 'trails' | 'evaporation' | 'text' | 'groups' | 'memory' | 'links' | 'addresses';

/** How a raw value is squeezed to between 0 and about 1. Zero stays zero, so most features cost nothing. */
export const Scale = { plain: 0, share: 1, count: 2 } as const;
const { plain, share, count } = Scale;

type Definition = readonly [family: Family | undefined, scale: number, weightBeforeFitting?: number];

/** What an ant weighs about each step that it could take. */
const STEP_FEATURES = {
  leaving: [undefined, plain, 1],
  elsewhere: [undefined, plain, 1],

  stepCount: ['trails', count],
  step: ['trails', share, 4],
  reverse: ['trails', share],
  later: ['trails', share],
  earlier: ['trails', share],
  /** Steps by visits that had come by the same last two pages, or three. */
  secondOrder: ['trails', share, 1],
  secondOrderCount: ['trails', count],
  thirdOrder: ['trails', share],
  sameEntry: ['trails', share],
  /** Steps by visits that had recently seen pages which this one has. */
  kindred: ['trails', share],
  twoSteps: ['trails', share],
  fromTwoBack: ['trails', share],
  fromPrevious: ['trails', share],
  laterThanPrevious: ['trails', share],
  nearVisit: ['trails', share],
  nearVisitBreadth: ['trails', plain],

  slow: ['evaporation', share],
  fast: ['evaporation', share],
  recentPopularity: ['evaporation', share, 1],

  groupTrail: ['groups', share],
  groupLift: ['groups', count],

  borrowed: ['text', share],
  likeCurrent: ['text', plain],
  likeVisit: ['text', plain],
  textPreference: ['text', plain],
  mention: ['text', plain],

  linked: ['links', plain, 1],
  linkPlace: ['links', plain],
  linkedFromPrevious: ['links', plain],
  linkedEarlier: ['links', plain],
  linksBack: ['links', plain],
  linksToVisit: ['links', plain],
  linksIn: ['links', count],
  clickThrough: ['links', share],

  nextDoor: ['addresses', share],
  aheadOfVisit: ['addresses', plain],
  behindVisit: ['addresses', plain],
  sameFolder: ['addresses', plain],
  sameSection: ['addresses', plain],
  parentFolder: ['addresses', plain],
  child: ['addresses', plain],
  ahead: ['addresses', plain],
  behind: ['addresses', plain],

  backButton: ['memory', plain],
  previous: ['memory', plain],
  entry: ['memory', plain],
  recency: ['memory', plain],
  timesSeen: ['memory', count],
} as const satisfies Record<string, Definition>;

/** What it knows of its own situation. These count only by changing the weight of the others. */
const SITUATION_FEATURES = {
  depth: ['memory', count],
  atEntry: ['memory', plain],
  justWentBack: ['memory', plain],
  revisits: ['memory', plain],
  stepsHere: ['trails', count],
  secondOrderSteps: ['trails', count],
  exitShare: ['trails', share],
  lastStepShare: ['trails', share],
  linksHere: ['links', count],
  movedAhead: ['addresses', plain],
  movedBehind: ['addresses', plain],
  stayedInFolder: ['addresses', plain],
} as const satisfies Record<string, Definition>;

// Stored models name these. Adding one is free; renaming or removing one needs a step in run/model-upgrades.ts.
const FEATURES = { ...STEP_FEATURES, ...SITUATION_FEATURES };

export const FEATURE_NAMES = Object.keys(FEATURES);
export const FEATURE_DEFINITIONS: readonly Definition[] = Object.values(FEATURES);
export const FEATURE_COUNT = FEATURE_NAMES.length;
export const STEP_FEATURE_COUNT = Object.keys(STEP_FEATURES).length;

/** Each feature's index. */
export const Feature = Object.fromEntries(FEATURE_NAMES.map((name, index) => [name, index])) as Readonly<
  Record<keyof typeof FEATURES, number>
>;
