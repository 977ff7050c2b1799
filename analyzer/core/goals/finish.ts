import type { Traffic } from '../traffic/index.js';
import { isThankYouPage } from './guess.js';
import { NEVER, type Reach } from './reach.js';

/** Tells the pages at which a visit has done what it came for: thank-you pages, and where most who leave have converted. */
export function finishingPages(
  { views, pages }: Traffic,
  goals: readonly Reach[],
): (page: number) => boolean {
  const balance = new Int32Array(pages.size);
  for (let session = 0; session < views.count; session++) {
    if (views.lengthOf(session) > 1)
      balance[views.items[views.offsets[session + 1] - 1]] += goals.some(
        ({ from }) => from[session] !== NEVER,
      )
        ? 1
        : -1;
  }
  return (page) => balance[page] > 0 || isThankYouPage(pages.names[page]);
}
