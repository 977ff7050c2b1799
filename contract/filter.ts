/**
 * What a visit did, with how many pages or steps `at` must name. Each is the very test that a figure of the
 * report counts by.
 */
export const BEHAVIOURS = {
  /** Saw two or more pages. */
  'went-on': [0, 0],
  /** Took these pages one after another. */
  route: [2, 50],
  /** Hurried from the first page through others to the second. */
  detour: [2, 2],
  /** Reached the second page from the first by way of others, at any pace. */
  'long-way': [2, 2],
  'turned-back': [2, 2],
  /** Came to the page by a click, and did not enter there. */
  'clicked-to': [1, 1],
  /** Clicked to it, for the first time, and left. */
  'dead-end': [1, 1],
  /** Met the missing page. */
  missing: [1, 1],
  /** Met it by a link, on any page or on the second one. */
  'broken-link': [1, 2],
  /** Met it by no link that is known. */
  'missing-unlinked': [1, 1],
  /** The rest concern the way to the goal that `funnel` names. Took the step. */
  step: [1, 1],
  /** Took it, and no later one. */
  lost: [1, 1],
  /** Came to it from an earlier step. */
  'came-along': [1, 1],
  /** Came along to it, and took no later one. */
  stalled: [1, 1],
  /** Clicked to the page with the goal still ahead, from any page or from the second one. */
  'on-the-way': [1, 2],
  /** Did so, and left. */
  'left-on-the-way': [1, 2],
} satisfies Record<string, [fewest: number, most: number]>;

export type Behaviour = keyof typeof BEHAVIOURS;

/**
 * The filters that take one name. `entry`, `exit` and `saw` take a page or a section. `page` and `section` pick
 * visits as `saw` does, and also keep the traffic's views to their own.
 */
export const FILTER_NAMES = [
  'group',
  'cluster',
  'channel',
  'source',
  'campaign',
  'device',
  'browser',
  'system',
  'country',
  'page',
  'section',
  'entry',
  'exit',
  'saw',
  'event',
  'goal',
  'funnel',
  'from',
  'to',
] as const;

/**
 * Picks the visits that pass all of its parts. A group goes by its id, a cluster by its rank from 1, and `goal`
 * is one that they reached. `from` and `to` are the first and last day on which they began, in the site's zone.
 */
export interface VisitFilter extends Partial<Record<(typeof FILTER_NAMES)[number], string>> {
  did?: Behaviour;
  at?: string[];
}

/** The visits that came to the place of a goal's leak, and those of them that were lost. */
export function leakFilters(
  funnel: string,
  { kind, at, from, device }: { kind: 'leave' | 'stall'; at: string; from?: string; device?: string },
): Record<'came' | 'lost', VisitFilter> {
  const place = { funnel, device, at: from === undefined ? [at] : [at, from] };
  return kind === 'leave'
    ? { came: { ...place, did: 'on-the-way' }, lost: { ...place, did: 'left-on-the-way' } }
    : { came: { ...place, did: 'came-along' }, lost: { ...place, did: 'stalled' } };
}
