import { analyze } from '#dist/analyzer/index.js';
import { DEFAULT_END, sampleSite, simulate, snapshotOf } from '#dist/demo/index.js';
import { renderReport } from '#dist/report/index.js';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { explore } from '../../analyzer/core/query/explore.js';
import { unpackPaths } from '../../analyzer/core/query/paths.js';
import { trafficOf } from '../../analyzer/core/traffic/build.js';
import { Sampler } from '../../analyzer/core/traffic/sample.js';
import { DAY } from '../../support/time.js';
import { visitOf } from '../helpers/goals.js';

function sampled(sessions, most, options = {}) {
  const sampler = new Sampler(most, options);
  for (const session of sessions) sampler.add(session);
  return sampler.finish();
}

/** By names, since ids may differ. */
const spelled = ({ pages, views, events, start, labels, source, device, broken }) => ({
  sessions: Array.from(start, (time, session) => ({
    time,
    pages: Array.from(views.at(session), (page) => pages.names[page]),
    events: Array.from(
      events.name.subarray(events.offsets[session], events.offsets[session + 1]),
      (name, at) => {
        const event = events.offsets[session] + at;
        return [
          events.names.names[name],
          events.value[event],
          events.nextView[event] - views.offsets[session],
        ];
      },
    ),
    labels: [labels.names[source[session]], labels.names[device[session]]],
  })),
  broken: broken.map(({ page, from, session, time }) => [time, page, from, start[session]].join()).sort(),
});

test('a census joined from parts holds what one pass over all sessions does, in any order', () => {
  const visit = fc.record({
    steps: fc.array(fc.constantFrom('/', '/a', '/b', '/gone', 'order=5', 'play'), { maxLength: 5 }),
    entry: fc.constantFrom('/', '/c', '/gone'),
    source: fc.constantFrom(undefined, 'google.com', 'bing.com'),
    device: fc.constantFrom('mobile', 'desktop'),
    hour: fc.oneof({ weight: 60, arbitrary: fc.nat(200) }, fc.constant(-9000)),
  });
  fc.assert(
    fc.property(fc.array(visit, { minLength: 30, maxLength: 120 }), (visits) => {
      const sessions = visits.map(({ entry, steps, hour, ...fields }, id) => {
        const session = visitOf(id, [entry, ...steps].join(' '), DEFAULT_END + hour * 3.6e6 + id, fields);
        for (const view of session.views)
          view.notFound =
            (view.page === '/gone' && hour > 0 && steps.length > 0 && entry !== '/gone') || undefined;
        return session;
      });
      const { census, traffic, oneIn } = sampled(sessions, 16);
      const plain = trafficOf(sessions);
      expect(oneIn).toBeGreaterThan(1);
      expect(spelled(census)).toEqual(spelled(plain));
      expect(census.setAside['stray-date']?.sessions).toBe(plain.setAside['stray-date']?.sessions);
      expect(traffic.views.count).toBeLessThanOrEqual(16);
      const whole = new Set(
        spelled(
          trafficOf(sessions.filter((_, id) => traffic.start.includes(sessions[id].views[0].time))),
        ).sessions.map((one) => JSON.stringify(one)),
      );
      for (const session of spelled(traffic).sessions) expect(whole).toContain(JSON.stringify(session));
    }),
    { seed: 16, numRuns: 150 },
  );
});

test('pages that the sample never saw are told apart up to the limit', () => {
  const sessions = Array.from({ length: 400 }, (_, id) =>
    visitOf(
      id,
      `/ /${'abcdefghijklmnopqrst'[id % 20]}/${'abcdefghijklmnopqrst'[Math.floor(id / 20)]}`,
      DEFAULT_END + 1000 * id,
    ),
  );
  expect(sampled(sessions, 50).census.pages.size).toBe(401);
  const { census } = sampled(sessions, 50, { mostPages: { count: 101, characters: 1e6 } });
  expect([census.pages.size, census.foldedPages, census.views.items.length]).toEqual([102, 300, 800]);
});

test('a personal address too rare for the sample to show is still hidden', () => {
  const sessions = Array.from({ length: 2000 }, (_, id) =>
    visitOf(id, id % 400 === 0 ? `/ /checkout /order/${48_000 + id}` : '/ /about', DEFAULT_END + 1000 * id),
  );
  const { census, oneIn } = sampled(sessions, 50);
  expect(oneIn).toBeGreaterThan(16);
  expect(census.pages.names.toSorted()).toEqual(['/', '/about', '/checkout', '/order/:id']);
});

describe('a site with more visits than are studied', () => {
  const site = sampleSite();
  const usual = [...simulate(site, { sessions: 7000, days: 28 })];
  const campaign = usual
    .filter(({ views }) => views[0].time > DEFAULT_END - 4 * DAY)
    .map((session) => ({
      ...session,
      id: `${session.id}+`,
      source: 'paper.example',
      views: session.views.map((view) => ({ ...view, time: view.time + 1 })),
    }));
  const input = { sessions: [...usual, ...campaign], snapshot: snapshotOf(site), now: DEFAULT_END };
  const options = { workers: 0, goals: ['member=/visit/membership'] };
  let [whole, part] = [];
  beforeAll(async () => {
    whole = (await analyze(input, options)).report;
    part = await analyze(input, { ...options, largestSample: 1500 });
  });

  test('has every count that says how many, and its forecasts, as if all were', () => {
    const countsOf = ({ data, goals, insights, forecast, sections }) => ({
      data: [
        data.sessions,
        data.multiPageSessions,
        data.views,
        data.pages,
        data.from,
        data.known,
        data.dropped,
      ],
      goals: goals.map((goal) => ({ ...goal, leaks: [], rates: { ...goal.rates, group: [] } })),
      days: insights.days,
      changes: insights.changes,
      sources: insights.arrivals.sources,
      unreached: insights.unreached,
      views: forecast.views.total,
      sections: sections.map(({ name, visits }) => [name, visits]),
    });
    expect(whole.insights.changes.found.length * whole.goals[0].funnel.length).toBeGreaterThan(0);
    expect(countsOf(part.report)).toEqual(countsOf(whole));
  });

  test('is sampled evenly, from its first day to its last', () => {
    const { sample, sessions } = part.report.data;
    expect(sample.oneIn).toBe(8);
    expect((8 * sample.sessions) / sessions).toBeCloseTo(1, 0.8);
    expect(unpackPaths(part.paths).days.length).toBeGreaterThanOrEqual(28);
  });

  test('says which figures are of the sample', () => {
    const query = { filter: {}, chosen: [], rows: [], sections: [], direction: 'forward' };
    expect(explore(unpackPaths(part.paths), query)).toMatchObject({
      oneIn: 8,
      sessions: part.report.data.sample.sessions,
    });
    const html = renderReport(part.report);
    expect(html).toMatch(/How visits flow <span class="badge">Sample: 1 visit in 8/);
    expect(html).toContain('What changed</h3>');
    expect(renderReport(whole)).not.toContain('Sample: ');
  });
});
