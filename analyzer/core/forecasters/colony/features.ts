export type Family = 'trails' | 'evaporation' | 'text' | 'groups' | 'memory' | 'links' | 'addresses';

/** How a raw reading is squeezed to between 0 and about 1. Zero stays zero, so most terms cost nothing. */
export const Scale = { plain: 0, share: 1, count: 2 } as const;
const { plain, share, count } = Scale;

type Definition = readonly [family: Family | undefined, scale: number, weightBeforeFitting?: number];

/** What an ant weighs about each step that it could take. */
const STEP_TERMS = {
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
const SITUATION_TERMS = {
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

// Stored weights are in this order, so a change here needs a new format of the model.
const TERMS = { ...STEP_TERMS, ...SITUATION_TERMS };

const TERM_NAMES = Object.keys(TERMS);
export const TERM_DEFINITIONS: readonly Definition[] = Object.values(TERMS);
export const TERM_COUNT = TERM_NAMES.length;
export const STEP_TERM_COUNT = Object.keys(STEP_TERMS).length;

/** Each term's index. */
export const Term = Object.fromEntries(TERM_NAMES.map((name, index) => [name, index])) as Readonly<
  Record<keyof typeof TERMS, number>
>;
