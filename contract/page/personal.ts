// An address that each visitor gets for themselves, such as `/order/123456/receipt`, is one page for all of them.
import { isRedacted, mayBeCode, PART } from './redact.js';

/** The addresses that have a personal value in one place. */
export interface PersonalShape {
  /** A slot's `place`. */
  place: string;
  /** What stands for the value. */
  mark: string;
  /** Words there are personal too, as user names are. Otherwise only codes are. */
  hasNames: boolean;
  /** Public values, such as `login` in `/user/login`. */
  except: string[];
}

/** A segment of an address, or the value of a parameter. */
export interface Slot {
  /** What addresses of one shape share: the text before it, and in a query the text after it, less any codes. */
  place: string;
  value: string;
  at: number;
  isCode: boolean;
}

const LANGUAGE = /^[a-z]{2}(?:[-_][a-z]{2})?$/i;
const EXTENSION = /\.(?:html?|php|aspx?|jsp|pdf)$/i;
/** As in `/order-123456`. */
const STEM = /^(?:order|receipt|invoice|booking|reservation|ticket|confirmation)[-_](?=\d)/i;
/** As in `/360012-how-to-cancel`. Hexadecimal digits make no such words. */
const HEADLINE = /(?:^|[-_])(?=[a-z]*[g-z])[a-z]{3,}[-_][a-z]{2,}(?:[-_]|$)/;
const LONG_NUMBER = /(?:\d\D*){3}/;

/** Words in camel case, such as `MyAccount`, are none. */
const isCode = (part: string): boolean =>
  /^(?:\d+|[a-z]{1,4}[-_]?\d{3,})$/i.test(part) ||
  isRedacted(`/${part}`) ||
  ((/\d/.test(part) || !/[a-z]{3}/.test(part)) && mayBeCode(part) && !HEADLINE.test(part));

export function slotsOf(page: string): Slot[] {
  const slots: Slot[] = [];
  let place = '';
  let end = 0;
  for (const { 0: part, index } of page.matchAll(PART)) {
    const stem = STEM.exec(part)?.[0].length ?? 0;
    const code = part.slice(stem).replace(EXTENSION, '');
    const slot = isCode(code)
      ? { place, value: code, at: index + stem, isCode: true }
      : { place, value: part, at: index, isCode: false };
    slot.place += page.slice(end, slot.at);
    end = slot.at + slot.value.length;
    // A site's languages share their shapes.
    place = slot.place + (slot.isCode || (index === 1 && LANGUAGE.test(part)) ? '*' : part);
    slots.push(slot);
  }
  // Parameters are sorted, so the one that tells the kind of page may come after the value.
  for (const slot of slots)
    if (/\?[^#]*$/.test(slot.place))
      slot.place += `*${place.slice(slot.place.length + (slot.isCode ? 1 : slot.value.length))}`;
  return slots;
}

/** Gives a page's name with a mark for each personal value. Any other page keeps its name. */
export function personalPageNamer(shapes: readonly PersonalShape[]): (page: string) => string {
  if (shapes.length === 0) return (page) => page;
  const byPlace = new Map(shapes.map((shape) => [shape.place, { ...shape, except: new Set(shape.except) }]));
  return (page) => {
    let [name, end] = ['', 0];
    let mark: string | undefined;
    for (const slot of slotsOf(page)) {
      const shape = byPlace.get(slot.place);
      if (shape && (slot.isCode || shape.hasNames) && !shape.except.has(slot.value)) mark = shape.mark;
      // The numbers within somebody's own pages are theirs too, as in `/order/:id/parcel/:id`.
      else if (!mark || !slot.isCode || !LONG_NUMBER.test(slot.value)) continue;
      name += page.slice(end, slot.at) + mark;
      end = slot.at + slot.value.length;
    }
    return name + page.slice(end);
  };
}
