// Finds the shapes of address that each visitor gets for themselves. That few values are seen twice is not
// enough, since the same holds of a large catalogue.
import type { PersonalShape } from '../../../contract/page/personal.js';
import { ID_MARK, TOKEN_MARK, WITNESSES_OF_A_PUBLIC_PAGE } from '../../../contract/page/redact.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { sum } from '../../../support/arrays.js';
import { Counter } from '../../../support/counter.js';
import { memoizeText } from '../../../support/memo.js';
import { wordingOf as readWording } from './address-words.js';
import { type ShapeUse, ShapeUses, type ValueUse } from './shape-use.js';

/** The most that values may be shared, and that visits may browse among them. Words such as `order` allow more. */
const LOOSE = { shared: 1 / 3, browsing: 1 / 3 };
const STRICT = { shared: 0.05, browsing: 0.1 };
/** How many values it takes: of codes that words speak for, of any others, and where little else is known. */
const FEWEST = { worded: 3, usual: 8, fromOnePage: 50 };
const MOST = 0.8;
const MOST_FROM_SEARCH = 0.1;
/** A shape is public with this many public values, or this share. */
const PUBLIC = { values: 10, share: 0.25 };
/** A view that follows this many others is deep in its visit. */
const DEEP = 3;
/** Codes that passed for words join the hidden ones beside them, where those are this many times as common. */
const HIDDEN_LEAD = 4;
const DATE = /^(?:19|20)\d\d-[01]\d(?:-[0-3]\d)?$/;
/** An order's number may look like this too. */
const BARE_DATE = /^(?:19|20)\d\d(?:[01]\d(?:[0-3]\d)?)?$/;

const wordingOf = memoizeText(readWording, 1_000_000);

const shareOf = <Item>(items: readonly Item[], holds: (item: Item, index: number) => unknown): number =>
  items.filter(holds).length / items.length;

function isUnshared(shape: ShapeUse, values: ValueUse[], most: typeof STRICT): boolean {
  const popular = values.filter(({ visitors }) => visitors >= WITNESSES_OF_A_PUBLIC_PAGE);
  const visitorsOf = (uses: ValueUse[]): number => sum(uses.map(({ visitors }) => visitors));
  return (
    shareOf(values, ({ isShared }) => isShared) <= most.shared &&
    visitorsOf(popular) <= 2 * most.shared * visitorsOf(values) &&
    shape.browsingVisits <= most.browsing * shape.visits
  );
}

/** As `/order/12` is, when `/product/12` leads to it. */
const isOfContent = ({ value, opener }: ValueUse): boolean =>
  opener !== undefined && wordingOf(opener).isAmongContent && opener.split(/[/=?&]/).includes(value);

function doWordsSpeakFor({ place, isCode }: ShapeUse, values: ValueUse[]): boolean {
  return (
    wordingOf(place)[isCode ? 'isPersonal' : 'namesPerson'] ||
    shareOf(values, ({ opener }) => opener && wordingOf(opener)[isCode ? 'isForm' : 'isSignIn']) > 1 / 2 ||
    shareOf(values, ({ endings = [] }) => [...endings].some((ending) => wordingOf(ending).isPersonal)) >= MOST
  );
}

/** In any language: a page or two give each visitor a new code, late in the visit, in rising order, or very often. */
function areHandedOut(values: ValueUse[]): boolean {
  const openers = new Counter();
  for (const { opener } of values)
    if (opener && opener !== '/' && !wordingOf(opener).isAmongContent) openers.add(opener);
  const [first, second] = openers.largestFirst().map(([, count]) => count);
  if ((first ?? 0) + (second ?? 0) < MOST * values.length) return false;
  const numbers = values.map(({ value }) => Number(value.replace(/\D/g, '')));
  return (
    values.length >= FEWEST.fromOnePage ||
    shareOf(values, ({ depth }) => depth >= DEEP) >= MOST ||
    shareOf(numbers.slice(1), (number, before) => number > numbers[before]) >= MOST
  );
}

function arePersonal(shape: ShapeUse, values: ValueUse[]): boolean {
  if (values.length < (shape.isCode ? FEWEST.worded : FEWEST.usual)) return false;
  if (!isUnshared(shape, values, LOOSE)) return false;
  if (shareOf(values, (use) => use.isFromSearch || isOfContent(use)) > MOST_FROM_SEARCH) return false;
  if (shareOf(values, ({ value }) => DATE.test(value)) >= MOST) return false;
  if (doWordsSpeakFor(shape, values)) return true;
  if (!shape.isCode || values.length < FEWEST.usual || wordingOf(shape.place).isAmongContent) return false;
  if (!isUnshared(shape, values, STRICT) || shareOf(values, ({ value }) => BARE_DATE.test(value)) >= MOST)
    return false;
  return areHandedOut(values);
}

function judge(shape: ShapeUse): PersonalShape | undefined {
  const { place, isCode, seen, standIn } = shape;
  const hidden = standIn?.value === TOKEN_MARK ? standIn.visitors : 0;
  const isMostlyHidden = hidden >= HIDDEN_LEAD * seen.length;
  // One customer may come back often, but not as often as a good part of them all, which `/user/login` does.
  const visitorsOfPublic = !isCode
    ? Math.max(FEWEST.usual / 2, PUBLIC.share * seen.length)
    : isMostlyHidden
      ? WITNESSES_OF_A_PUBLIC_PAGE
      : Infinity;
  const isPublic = ({ isCrawled, visitors }: ValueUse): boolean => isCrawled || visitors >= visitorsOfPublic;
  const values = seen.filter((use) => !isPublic(use));
  if (values.length === 0) return undefined;
  const except = [...shape.byValue.values()].filter((use) => use !== standIn && isPublic(use));
  if (
    except.length >= PUBLIC.values ||
    except.length > PUBLIC.share * (except.length + values.length + hidden)
  )
    return undefined;
  if (!(isMostlyHidden && isUnshared(shape, values, LOOSE)) && !arePersonal(shape, values)) return undefined;
  const mark = hidden > seen.length ? TOKEN_MARK : ID_MARK;
  return { place, mark, hasNames: !isCode, except: except.map(({ value }) => value).sort() };
}

/** It has yet to follow the sessions. */
export function shapeUsesOn(snapshot: Snapshot | undefined): ShapeUses {
  const uses = new ShapeUses((place) => !wordingOf(place).namesContent);
  for (const { url } of snapshot?.pages ?? []) for (const use of uses.valuesOf(url)) use.isCrawled = true;
  return uses;
}

export function findPersonalShapes(uses: ShapeUses): PersonalShape[] {
  const byPlace = new Map<string, PersonalShape>();
  for (const shape of uses.all.map(judge)) {
    if (!shape) continue;
    // A place's names come after its codes, and cover them too.
    const codes = byPlace.get(shape.place);
    byPlace.set(shape.place, { ...shape, except: [...(codes?.except ?? []), ...shape.except] });
  }
  return [...byPlace.values()].sort((a, b) => (a.place < b.place ? -1 : 1));
}
