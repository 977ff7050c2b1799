// The one syntax of page patterns. The tracker bundles this file, so it imports little.
import { isWindowsPage } from './case.js';

/** Commas and spaces part patterns only before the start of another, since a path may hold either. */
export const splitPatterns = (list: string): string[] =>
  list.replace(/[\s,]+$/, '').split(/[\s,]+(?=[/*]|http)/);

/** Whether the text fits a pattern in which `*` stands for anything. It never backtracks. */
function fits(text: string, pattern: string): boolean {
  let at = 0;
  return `\n${pattern}\n`.split('*').every((part) => {
    const found = `\n${text}\n`.indexOf(part, at);
    at = found + part.length;
    return found >= 0;
  });
}

/** An address or a pattern, as its parameters and its path with any `#/route`, spelled in one way. */
type Parts = [place: string, parameters: string[]];

function partsOf(address: string): Parts {
  let text = address.replace(/^(https?:)?\/\/[^/]+/, '');
  try {
    text = decodeURI(text);
  } catch {
    // A broken escape stands as it is.
  }
  return [
    text.replace(/\?[^#]*/g, '').replace(/(\/index\.\w+|\/)?(#|$)!?/g, '$2'),
    text.match(/[?&][^?&#]+/g)?.map((parameter) => parameter.slice(1)) ?? [],
  ];
}

function covers([wantedPlace, wanted]: Parts, [place, parameters]: Parts): boolean {
  const spell = (text: string) => (isWindowsPage(place) ? text.toLowerCase() : text);
  const fitsPlace = (text: string) => fits(spell(text), spell(wantedPlace));
  return (
    // With a slash added, `/admin/*` covers `/admin` too.
    [place, place.split('#')[0]].some((text) => fitsPlace(text) || fitsPlace(`${text}/`)) &&
    wanted.every((one) => parameters.some((parameter) => fits(spell(parameter), spell(one))))
  );
}

/**
 * Whether an address or a page matches one of the patterns, such as `/admin/*`, `/#/admin/*` or
 * `/index.php?route=account*`. Parameters and routes that a pattern does not name make no difference.
 */
export function matchesPattern(address: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => pattern && covers(partsOf(pattern), partsOf(address)));
}

/** For many pages: gives the index of the first pattern that a page matches, or -1. */
export function patternFinder(patterns: readonly string[]): (page: string) => number {
  const wanted = patterns.map(partsOf);
  // Most pages are ruled out by the start of a pattern's path, unless an escape or letter case may be hiding it.
  const stems = wanted.map(([place]) => place.split(/[*#]/)[0].replace(/\/$/, ''));
  return (page) => {
    const mayHideStem = page.includes('%') || isWindowsPage(page);
    let parts: Parts | undefined;
    return stems.findIndex(
      (stem, index) =>
        (mayHideStem || page.includes(stem)) &&
        patterns[index] &&
        covers(wanted[index], (parts ??= partsOf(page))),
    );
  };
}
