import { describe, expect, test } from 'vitest';
import { DEFAULT_END, generateSite, sampleSite, simulate, trueEffect } from '../../demo/index.js';
import { DAY } from '../../support/time.js';

describe.each([
  ['the sample site', sampleSite()],
  ['a generated site', generateSite({ pages: 300, seed: 4, missingLink: true })],
])('%s', (_, site) => {
  const sessions = [...simulate(site, { sessions: 4000, days: 14 })];
  const pages = new Map(site.pages.map((page) => [page.url, page]));

  test('gives the same visits for the same seed, in order and within the span', () => {
    expect([...simulate(site, { sessions: 4000, days: 14 })]).toEqual(sessions);
    expect([...simulate(site, { sessions: 4000, days: 14, seed: 2 })][0]).not.toEqual(sessions[0]);
    const starts = sessions.map(({ views }) => views[0].time);
    expect(starts).toEqual(starts.toSorted((a, b) => a - b));
    expect(starts[0]).toBeGreaterThanOrEqual(DEFAULT_END - 14 * DAY);
    expect(Math.max(...sessions.map(({ views }) => views.at(-1).time))).toBeLessThanOrEqual(DEFAULT_END);
  });

  test('every step follows a link or goes back', () => {
    const impossible = sessions.flatMap(({ views }) =>
      views.filter(({ page, from }, at) => {
        if (at === 0 || views.slice(0, at).some((earlier) => earlier.page === page)) return false;
        return !pages.get(from ?? views[at - 1].page).links.includes(page);
      }),
    );
    expect(impossible).toEqual([]);
  });

  test('interests steer clicks, unless they are switched off', () => {
    const lift = (visits) => {
      const words = new RegExp(site.audiences[1].words.join('|'), 'g');
      const [theirs, others] = [true, false].map((own) => {
        const views = visits.flatMap(({ audience, views }) => ((audience === 1) === own ? views : []));
        return views.flatMap(({ page }) => pages.get(page)?.text.match(words) ?? []).length / views.length;
      });
      return theirs / others;
    };
    expect(lift(sessions)).toBeGreaterThan(3);
    expect(lift([...simulate(site, { sessions: 4000, clicks: 'random' })])).toBeCloseTo(1, 0);
  });

  test('the wanted link is missing, and adding it brings more visitors to its target', () => {
    const [want] = site.wants;
    expect(pages.get(want.from).links).not.toContain(want.to);
    const effect = trueEffect(site, want, { sessions: 4000 }, 20_000);
    expect(effect.clicksAfter).toBeGreaterThan(0.15 * effect.visits);
    expect(effect.clicksBefore).toBeLessThan(0.1 * effect.clicksAfter);
    expect(effect.reachedAfter).toBeGreaterThan(effect.reachedBefore);
  });
});
