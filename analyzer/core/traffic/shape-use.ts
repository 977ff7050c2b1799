// How visitors use the values of each shape of address.
import { slotsOf } from '../../../contract/page/personal.js';
import { isRedacted } from '../../../contract/page/redact.js';
import type { Draft, Drafts } from './drafts.js';
import { NO_NETWORK } from './index.js';

export interface ValueUse {
  value: string;
  shape: ShapeUse;
  /** What follows it in its addresses, where anything does. */
  endings?: Set<string>;
  isCrawled: boolean;
  /** Visits, less those that came from a network which had just been there. */
  visitors: number;
  /** Another visitor got to it as the first did. Its owner comes back by other ways, such as a mail or an account. */
  isShared: boolean;
  /** These three tell of its first view. A landing has no opener. */
  opener?: string;
  depth: number;
  isFromSearch: boolean;
  firstNetwork: number;
  lastNetwork: number;
  lastVisit?: Draft;
}

/** The codes, or else the words, that were seen in one place. */
export interface ShapeUse {
  place: string;
  isCode: boolean;
  byValue: Map<string, ValueUse>;
  /** In the order of their first views, and without `standIn`. */
  seen: ValueUse[];
  /** The value that the collector has hidden already. */
  standIn?: ValueUse;
  /** The visits that were the first to see a value, and those that were the first to see several. */
  visits: number;
  browsingVisits: number;
  lastVisit?: Draft;
  valuesInLastVisit: number;
}

const emptyShape = (place: string, isCode: boolean): ShapeUse => ({
  place,
  isCode,
  byValue: new Map(),
  seen: [],
  standIn: undefined,
  visits: 0,
  browsingVisits: 0,
  lastVisit: undefined,
  valuesInLastVisit: 0,
});

const unusedValue = (value: string, shape: ShapeUse): ValueUse => ({
  value,
  shape,
  endings: undefined,
  isCrawled: false,
  visitors: 0,
  isShared: false,
  opener: undefined,
  depth: 0,
  isFromSearch: false,
  firstNetwork: NO_NETWORK,
  lastNetwork: NO_NETWORK,
  lastVisit: undefined,
});

export class ShapeUses {
  private readonly codes = new Map<string, ShapeUse | undefined>();
  private readonly words = new Map<string, ShapeUse | undefined>();

  /** Places that fail `isOfInterest` are not followed. */
  constructor(private readonly isOfInterest: (place: string) => boolean) {}

  get all(): ShapeUse[] {
    return [...this.codes.values(), ...this.words.values()].filter((shape) => shape !== undefined);
  }

  valuesOf(page: string): ValueUse[] {
    const values: ValueUse[] = [];
    for (const { place, value, at, isCode } of slotsOf(page)) {
      const shapes = isCode ? this.codes : this.words;
      if (!shapes.has(place))
        shapes.set(place, this.isOfInterest(place) ? emptyShape(place, isCode) : undefined);
      const shape = shapes.get(place);
      if (!shape) continue;
      let use = shape.byValue.get(value);
      if (!use) shape.byValue.set(value, (use = unusedValue(value, shape)));
      const ending = page.slice(at + value.length);
      if (ending) (use.endings ??= new Set()).add(ending);
      values.push(use);
    }
    return values;
  }

  /** The sessions come oldest first. */
  follow(drafts: Drafts, sessions: readonly Draft[], tellsNetworksApart: boolean): void {
    const { names } = drafts.pages;
    const valuesOfPage = names.map((page) => this.valuesOf(page));
    const search = drafts.labels.find('search');
    for (const visit of sessions) {
      const { firstView, endView } = visit;
      const network = tellsNetworksApart ? visit.network : NO_NETWORK;
      for (let view = firstView; view < endView; view++) {
        for (const use of valuesOfPage[drafts.page[view]]) {
          if (use.lastVisit === visit) continue;
          const depth = view - firstView;
          const opener = depth > 0 ? names[drafts.page[firstView + drafts.parent[view]]] : undefined;
          const isNew = use.visitors === 0;
          if (isNew)
            addValue(use, { opener, depth, isFromSearch: depth === 0 && visit.channel === search }, network);
          else if (network === NO_NETWORK || (network !== use.firstNetwork && network !== use.lastNetwork)) {
            use.visitors++;
            use.isShared ||= opener !== undefined && opener === use.opener;
          }
          use.lastNetwork = network;
          use.lastVisit = visit;
          if (isNew) countVisit(use.shape, visit);
        }
      }
    }
  }
}

function addValue(
  use: ValueUse,
  first: Pick<ValueUse, 'opener' | 'depth' | 'isFromSearch'>,
  network: number,
) {
  Object.assign(use, first, { visitors: 1, firstNetwork: network });
  if (isRedacted(`/${use.value}`)) use.shape.standIn ??= use;
  else use.shape.seen.push(use);
}

function countVisit(shape: ShapeUse, visit: Draft): void {
  if (shape.lastVisit !== visit) {
    shape.lastVisit = visit;
    shape.valuesInLastVisit = 0;
    shape.visits++;
  }
  if (++shape.valuesInLastVisit === 2) shape.browsingVisits++;
}
