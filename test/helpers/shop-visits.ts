import type { Session } from '../../contract/session.js';
import { seededRandom } from '../../support/random.js';
import { MINUTE, SECOND } from '../../support/time.js';

export const SHOP_GOALS = ['order=/thanks*', 'cart=event:add'];

/**
 * Visits to a shop whose true chances are known. A quarter come from the newsletter, and those add to the cart
 * 60% of the time, against 10% for the rest. 70% of carts go on to /thanks, and no other visit does.
 * Half of all visits take two seconds a page, and those end on /item unless they added to the cart.
 */
export function shopVisits(count: number, { seed = 1, start = Date.UTC(2026, 0, 5) } = {}): Session[] {
  const random = seededRandom(seed, start / MINUTE);
  return Array.from({ length: count }, (_, index) => {
    const isReader = random() < 0.25;
    const adds = random() < (isReader ? 0.6 : 0.1);
    const isHasty = random() < 0.5;
    const later = adds ? ['/help', ...(random() < 0.7 ? ['/thanks'] : [])] : isHasty ? [] : ['/help'];
    const views = ['/', '/item', ...later].map((page, step) => ({
      page,
      time: start + index * 5 * MINUTE + step * (isHasty ? 2 : 40) * SECOND,
    }));
    return {
      id: `v${start}-${index}`,
      source: isReader ? 'newsletter' : undefined,
      device: 'desktop',
      views,
      events: adds ? [{ name: 'add', time: views[1].time + SECOND }] : [],
    };
  });
}
