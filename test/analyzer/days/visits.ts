import { seededRandom } from '../../../support/random.js';
import { HOUR, MINUTE } from '../../../support/time.js';

export const SETTINGS = {
  name: 'shop',
  origins: ['https://example.com'],
  goals: ['order=event:purchase', 'thanks=/thanks*'],
  sections: ['/tea/green/*', '/tea/*'],
};

const PAGES = ['/', '/tea/black', '/tea/green/sencha', '/tea/green/matcha', '/cart', '/thanks'];

/** Visits over four days, many on the stroke of a half hour, with reloads, tabs, missing pages and events. */
export function randomVisits(seed, firstDay, count = 150) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const any = (choices) => choices[below(choices.length)];
  return Array.from({ length: count }, (_, index) => {
    const start = Date.parse(firstDay) + (below(4 * 48) * HOUR) / 2 + any([-1, 0, below(30 * MINUTE)]);
    const views = Array.from({ length: 1 + below(5) }, (_, step) => ({
      page: any(PAGES),
      time: start + step * 5 * MINUTE,
      ...(random() < 0.3 && { from: any(PAGES) }),
      ...(random() < 0.6 && { engagedMs: 1000 * below(90) }),
      ...(random() < 0.1 && { notFound: true }),
    }));
    const events = Array.from({ length: any([0, 0, 1, 3]) }, (_, step) => ({
      name: any(['purchase', 'add']),
      time: start + step * 7 * MINUTE,
      page: any(PAGES),
      value: below(50),
    }));
    const hasOnlyEvents = events.length > 0 && random() < 0.2;
    return {
      id: `s${seed}-${index}`,
      views: hasOnlyEvents ? [{ page: events[0].page, time: start, implied: true }] : views,
      events,
      device: any(['mobile', 'desktop', undefined]),
      ...any([{}, { source: 'google.de' }, { source: 'google.com', medium: 'cpc', campaign: 'spring' }]),
    };
  });
}
