import { analyze, loadWhatIf } from '#dist/analyzer/index.js';
import { BOOKING_GOAL } from '#dist/demo/booking.js';
import { DEFAULT_END, sampleSite, simulate, snapshotOf } from '#dist/demo/index.js';
import { presentSite, storySessions } from '#dist/demo/story.js';
import { beforeAll, describe, expect, test } from 'vitest';

describe('on the demo’s simulated visits', () => {
  const sessions = [...storySessions(DEFAULT_END)];
  let report;
  beforeAll(async () => {
    const input = { sessions, snapshot: snapshotOf(presentSite()), now: DEFAULT_END };
    ({ report } = await analyze(input, { goals: [BOOKING_GOAL], workers: 0 }));
  });

  test('the planted leak leads, and the two campaigns are told apart', () => {
    const [{ reached, leaks, rates, funnel }] = report.goals;
    expect(reached).toBe(sessions.filter(({ events }) => events).length);
    expect(leaks.map(({ at }) => at)).toEqual(['/book/account']);
    expect(funnel.slice(-4).map(({ step }) => step)).toEqual([
      '/visit/tickets',
      '/book',
      '/book/account',
      '/book/payment',
    ]);
    const rateOf = (campaign) => rates.campaign.find(({ name }) => name === campaign).rate;
    expect(rateOf('family-offer').low).toBeGreaterThan(3 * rateOf('garden-notes').high);
  });

  test('nobody is advised to link past the steps of the checkout, or on from its end', () => {
    const { suggestions, insights } = report;
    const pages = [...suggestions.links, ...insights.detours.top].map(({ to }) => to);
    expect(pages).toContain('/advice/pruning-roses');
    expect(pages.filter((page) => page.startsWith('/book'))).toEqual([]);
    expect(insights.deadEnds.top.map(({ page }) => page)).not.toContain('/book/thanks');
  });
});

test('a link’s effect is given in conversions', async () => {
  const site = sampleSite();
  const input = {
    sessions: simulate(site, { sessions: 5000 }),
    snapshot: snapshotOf(site),
    now: DEFAULT_END,
  };
  const { report, model } = await analyze(input, { goals: ['prices=/weddings/prices'], workers: 0 });
  const [roses, weddings] = site.wants;
  const effectOf = (want) =>
    report.suggestions.links.find(({ from, to }) => from === want.from && to === want.to).effect;
  const gained = effectOf(weddings).reachedAfter - effectOf(weddings).reachedBefore;
  expect(effectOf(weddings).conversions).toBeGreaterThan(gained / 4);
  // Each of the three figures is rounded to a tenth.
  expect(effectOf(weddings).conversions).toBeLessThanOrEqual(gained + 0.15);
  expect(Math.abs(effectOf(roses).conversions)).toBeLessThan(1);

  const whatIf = loadWhatIf(model);
  const removed = whatIf({ change: 'remove', from: '/weddings', to: '/weddings/prices' });
  expect(removed.goal).toBe('prices');
  expect(removed.effect.conversions).toBeLessThan(0);
});
