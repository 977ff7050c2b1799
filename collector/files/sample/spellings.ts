import { isWindowsPage, speller } from '../../../contract/page/case.js';
import { Counter } from '../../../support/counter.js';
import type { Visitor } from '../hits.js';
import { pathOf } from '../locations.js';

/** Gives each path its commonest spelling, where the server or the path itself shows that case is ignored. */
export function pathSpeller(sample: Visitor[], serverIgnoresCase: boolean): (path: string) => string {
  const counts = new Counter();
  for (const { hits } of sample) {
    for (const { url, details } of hits)
      if (!details?.isNamed && (serverIgnoresCase || isWindowsPage(url))) counts.add(pathOf(url));
  }
  return speller(counts.largestFirst().map(([path]) => path));
}
