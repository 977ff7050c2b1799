import { analyze } from '#dist/analyzer/analyze.js';
import { findCandidates } from '#dist/analyzer/core/insights/suggest/candidates.js';
import { suggestLinks } from '#dist/analyzer/core/insights/suggest/index.js';
import { viewColumnsOf } from '#dist/analyzer/core/insights/suggest/view-columns.js';
import { loadWhatIf } from '#dist/analyzer/core/insights/suggest/what-if.js';
import { unpackModel } from '#dist/analyzer/core/run/model.js';
import { trafficOf } from '#dist/analyzer/core/traffic/build.js';
import { mapSite } from '#dist/analyzer/core/traffic/site-graph.js';
import {
  DEFAULT_END,
  generateSite,
  sampleSite,
  simulate,
  snapshotOf,
  trueEffect,
  withLink,
} from '#dist/demo/index.js';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { DAY } from '../../../../support/time.js';
import { scratchFolder, trailcast } from '../../../helpers/cli.js';

const analyzeSite = (site, options, input = {}) =>
  analyze(
    { sessions: simulate(site, options), snapshot: snapshotOf(site), ...input },
    { journeys: 5, workers: 0 },
  );
const isSame = (link) => (other) => other.from === link.from && other.to === link.to;

function expectWithinTwice(estimate, truth) {
  expect(estimate / truth).toBeGreaterThan(0.5);
  expect(estimate / truth).toBeLessThan(2);
}

/** The links that a run would suggest, which takes no training. */
function candidates(sessions, snapshot) {
  const traffic = trafficOf(sessions);
  const { graph } = mapSite(traffic, snapshot);
  const found = findCandidates(graph, viewColumnsOf(traffic, graph.names.length, 1), 5);
  return found.map(({ from, to }) => ({ from: graph.names[from], to: graph.names[to] }));
}

test.each([30, 100, 400, 2000])('on sites of %i pages, the planted link is in the top three', (pages) => {
  for (const seed of [21, 22, 23, 24]) {
    const site = generateSite({ pages, seed, missingLink: true });
    const { from, to } = site.wants[0];
    const found = candidates(simulate(site, { sessions: 20_000, seed }), snapshotOf(site));
    expect(found.slice(0, 3)).toContainEqual({ from, to });
    for (const link of found)
      expect(site.pages.find(({ url }) => url === link.from).links).not.toContain(link.to);
  }
});

test('numbered pages that are read in turn are no detour, nor is the way down a menu', () => {
  const suggested = (names, others = 100) => {
    const pages = names.map((url, at) => ({ url, title: '', text: '', links: names.slice(at + 1, at + 2) }));
    const views = names.map((page, time) => ({ page, time }));
    return candidates(
      Array.from({ length: 100 + others }, (_, id) => ({
        id: `${id}`,
        views: id < 100 ? views : views.slice(1, -1),
      })),
      { pages, gone: [] },
    );
  };
  expect(suggested(['/tutorial/1', '/tutorial/2', '/tutorial/3', '/tutorial/4'])).toEqual([]);
  expect(suggested(['/', '/docs', '/docs/install'])).toEqual([]);
  expect(suggested(['/faq', '/docs', '/docs/install'])).toEqual([{ from: '/faq', to: '/docs/install' }]);
  // With nobody else on the way to compare with, nothing shows that these visitors were seeking.
  expect(suggested(['/faq', '/docs', '/docs/install'], 0)).toEqual([]);
});

test.each([
  [50, 11],
  [400, 13],
])("on %i pages, a run estimates the planted link's effect within a factor of two", async (pages, seed) => {
  const site = generateSite({ pages, seed, missingLink: true });
  const options = { sessions: 6000, seed };
  const { links } = (await analyzeSite(site, options)).report.suggestions;
  const found = links.slice(0, 3).find(isSame(site.wants[0]));
  const truth = trueEffect(site, site.wants[0], options, 50_000);
  expectWithinTwice(found.effect.clicksAfter, truth.clicksAfter);
  expectWithinTwice(found.effect.reachedAfter, truth.reachedAfter);
});

describe('on the sample site', () => {
  const site = sampleSite();
  const [roses, prices] = site.wants;
  const options = { sessions: 5000 };
  let run;
  beforeAll(async () => (run = await analyzeSite(site, options)));

  test('a suggestion carries its evidence, as plain counting finds it', () => {
    const { evidence } = run.report.suggestions.links.find(isSame(roses));
    const saw = [...simulate(site, options)].filter(({ views }) =>
      views.some(({ page }) => page === roses.from),
    );
    const detours = saw.filter(({ views }) => {
      const pages = views.map(({ page }) => page);
      const arrival = pages.indexOf(roses.to);
      const start = pages.lastIndexOf(roses.from, arrival);
      return arrival > 0 && start >= 0 && arrival - start <= 6;
    });
    expect(evidence).toMatchObject({
      visits: saw.length,
      detours: detours.length,
      route: [roses.from, '/advice', roses.to],
    });
    expect(evidence.sharedWords).toContain('prune');
  });

  test('a deleted page is not suggested, nor a link that is there or that a script adds', () => {
    const sessions = [...simulate(site, options)];
    const linked = withLink(site, prices);
    const links = candidates(
      sessions,
      snapshotOf({ ...linked, pages: linked.pages.filter(({ url }) => url !== roses.to) }),
    );
    expect(links.filter(({ from, to }) => [from, to].includes(roses.to))).toEqual([]);
    expect(links.filter(isSame(prices))).toEqual([]);

    expect(candidates(sessions, snapshotOf(site)).filter(isSame(prices))).toHaveLength(1);
    sessions.push(...simulate(linked, { sessions: 2500, seed: 2 }));
    expect(candidates(sessions, snapshotOf(site)).filter(isSame(prices))).toEqual([]);
  });

  test('nothing is suggested where clicks are random, or where the links are unknown', async () => {
    expect(candidates(simulate(site, { ...options, clicks: 'random' }), snapshotOf(site))).toEqual([]);
    const { suggestions } = (await analyzeSite(site, { sessions: 100 }, { snapshot: undefined })).report;
    expect(suggestions).toMatchObject({ links: [], note: expect.stringContaining('pages file') });
  });

  test.each([{ hasMoreLinks: true }, { isShell: true, links: undefined }])(
    'nothing is suggested from a page whose links were not all seen: %j',
    (unseen) => {
      const snapshot = snapshotOf(site);
      snapshot.pages = snapshot.pages.map((page) => ({ ...page, ...unseen }));
      const { learned: colony, weeklySessions } = unpackModel(run.model);
      const traffic = trafficOf(simulate(site, options));
      colony.data.graph = mapSite(traffic, snapshot).graph;
      expect(suggestLinks({ traffic, snapshot, colony, weeklySessions, now: DEFAULT_END }).links).toEqual([]);
    },
  );

  test('when a later crawl finds the link, its estimate stands beside what happened', () => {
    const linked = withLink(site, roses);
    const night = (days, previous) => {
      const end = DEFAULT_END + days * DAY;
      const sessions = [
        ...simulate(site, options),
        ...simulate(linked, { sessions: 300 * days, days, end, seed: 2 }),
      ];
      return suggestLinks({
        weeklySessions: 1000,
        traffic: trafficOf(sessions),
        snapshot: snapshotOf(linked, end),
        previous,
        now: end,
      });
    };
    const first = night(1, run.report.suggestions);
    const { effect } = run.report.suggestions.links.find(isSame(roses));
    expect(first.adopted).toMatchObject([{ from: roses.from, estimated: effect, visitsSince: 0 }]);
    expect(first.adopted[0].observed).toBeUndefined();
    const { adopted, open } = night(8, first);
    expect(adopted).toMatchObject([{ foundAt: new Date(DEFAULT_END + DAY).toISOString() }]);
    expectWithinTwice(adopted[0].estimated.clicksAfter, adopted[0].observed.clicksAfter);
    expect(open.filter(isSame(roses))).toEqual([]);
    expect(open.filter(isSame(prices))).toHaveLength(1);
  });

  test('adding a link that nobody hunts for, and removing one, have about their true effects', () => {
    const whatIf = loadWhatIf(run.model);
    const added = { from: '/weddings/orchard', to: '/weddings/photographs' };
    expectWithinTwice(
      whatIf({ change: 'add', ...added }).effect.clicksAfter,
      trueEffect(site, added, options).clicksAfter,
    );

    const removed = { from: '/advice/compost', to: '/advice/seeds' };
    const { effect, pages } = whatIf({ change: 'remove', ...removed });
    const truth = trueEffect(site, removed, options);
    expect(effect.clicksAfter).toBe(0);
    expectWithinTwice(effect.reachedBefore - effect.reachedAfter, truth.reachedAfter - truth.reachedBefore);
    expect(pages[0].page).toBe(removed.to);
    expect(pages[0].after).toBeLessThan(pages[0].before);
  });

  test.each([
    ['add', '/', '/visit/', /already links/],
    ['remove', roses.from, roses.to, /No link/],
    ['add', '/', '/nowhere', /knows no page/],
    ['add', '', '/advice/soil', /knows no page/],
    ['add', '/', '/', /two different/],
  ])('%s from "%s" to %s is refused', (change, from, to, why) => {
    expect(() => loadWhatIf(run.model)({ change, from, to })).toThrow(why);
  });

  test('without a crawl, a link that visitors use is not offered as new', async () => {
    const { model } = await analyze({ sessions: simulate(sampleSite(), { sessions: 300 }) }, { workers: 0 });
    expect(() => loadWhatIf(model)({ change: 'add', from: '/', to: '/visit' })).toThrow(/seems to exist/);
  });

  test('"trailcast simulate" gives the same answer', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'model.bin'), run.model);
    const args = ['simulate', '--run', folder, '--add', roses.from, roses.to];
    const { stdout } = await trailcast([...args, '--json']);
    expect(JSON.parse(stdout)).toEqual(
      loadWhatIf(run.model)({ change: 'add', from: roses.from, to: roses.to }),
    );
    expect((await trailcast(args)).stdout).toMatch(/ 0 +\d+ {2}go straight to \/advice\/pruning-roses/);
  });
});
