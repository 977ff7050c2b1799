import { describeSections } from '../../analyzer/core/traffic/sections.js';
import { BOOKING_GOAL } from '../../demo/booking.js';
import { DEFAULT_END, sampleSite, simulate, snapshotOf } from '../../demo/index.js';
import { storySessions } from '../../demo/story.js';
import { DAY } from '../../support/time.js';
import { findingsOf } from '../helpers/findings.js';

const iso = (daysAgo) => new Date(DEFAULT_END - daysAgo * DAY).toISOString();
const range = (expected) => ({ expected, low: expected * 0.8, high: expected * 1.2 });
const estimate = (value) => ({ value, low: value - 0.02, high: value + 0.02 });
const shares = (...names) => names.map((name, rank) => ({ name, share: 0.5 / (rank + 1) ** 1.5 }));

export function scoreboard(fields = {}) {
  return {
    from: iso(1),
    to: iso(0),
    sessions: 280,
    clicks: 1100,
    nextPage: [
      { forecaster: 'colony', hit1: estimate(0.41), mrr: estimate(0.55) },
      { forecaster: 'popularity', hit1: estimate(0.12), mrr: estimate(0.2) },
      { forecaster: 'transitions', hit1: estimate(0.33), mrr: estimate(0.47) },
    ],
    journeys: [
      { forecaster: 'routes', explained: estimate(0.29) },
      { forecaster: 'commonest', explained: estimate(0.23) },
    ],
    journeyCount: 20,
    verdict: { nextPage: 'better', journeys: 'better' },
    calibrationError: 0.014,
    ranges: { journeys: { checked: 20, held: 17 }, views: { checked: 46, held: 36 } },
    matches: [0.5, 0.6, 0.7].map((threshold, rank) => ({
      threshold,
      journeys: 20,
      journeysMatched: 19 - 4 * rank,
      clusters: 90,
      clustersMatched: 61 - 20 * rank,
    })),
    ...fields,
  };
}

/** A report with every part filled: real insights of the sample site, and made-up figures for the rest. */
export function fullReport() {
  const site = sampleSite();
  const surge = Array.from({ length: 90 }, (_, id) => ({
    id: `surge-${id}`,
    source: 'news.example',
    views: [{ page: '/about', time: DEFAULT_END - DAY / 2, prefetches: 1, prefetched: id % 3 > 0 }],
  }));
  const { traffic, insights, edits } = findingsOf([...simulate(site, { sessions: 8000 }), ...surge], {
    until: DEFAULT_END,
    snapshot: snapshotOf(site),
  });
  const story = findingsOf(storySessions(DEFAULT_END), {
    until: DEFAULT_END,
    goals: [BOOKING_GOAL, 'prices=/weddings/glasshouse > /weddings/prices'],
  });
  const [{ from, to, sessions }] = insights.detours.top;
  const link = {
    kind: 'link',
    from,
    at: to,
    visits: sessions,
    halves: [1, 1],
    filter: { did: 'long-way', at: [from, to] },
  };
  insights.unreached = { total: 1, top: [{ page: '/privacy', from: '/', sessions: 12 }] };
  insights.backAndForth = { total: 1, top: [{ from: '/visit', to: '/about', sessions: 20, of: 70 }] };
  insights.deadEnds = { total: 1, top: [{ page: '/contact', sessions: 60, of: 80, usualRate: 0.2 }] };
  const walks = Array.from({ length: 60 }, (_, session) =>
    [...traffic.walks.at(session)].map((id) => traffic.pages.names[id]),
  ).filter((walk) => walk.length > 1);
  const effect = { visits: 300, clicksBefore: 0, clicksAfter: 84, reachedBefore: 70, reachedAfter: 96 };
  const history = [4, 3, 2, 1].map((daysAgo) => scoreboard({ publishedAt: iso(daysAgo) }));
  return {
    format: 3,
    goals: story.goals,
    sections: describeSections(traffic, []),
    edits: [story.edits.find(({ kind }) => kind === 'leak'), link, ...edits],
    site: { name: 'garden', origins: ['https://garden.example'], timeZone: 'UTC', simulated: true },
    createdAt: iso(0),
    method: 'colony',
    seed: 1,
    data: {
      from: iso(28),
      to: iso(0),
      sessions: 8090,
      multiPageSessions: 6000,
      sessionsNeeded: 0,
      views: traffic.parent.length,
      pages: traffic.pages.size,
      crawl: { takenAt: iso(0), pages: site.pages.length },
      notes: ['A note on sampling.'],
      dropped: { robot: 412, 'headless-browser': 31 },
      droppedParameters: [{ name: 'plant', views: 240 }],
      warnings: [],
    },
    forecast: {
      journeys: walks.map((pages, rank) => ({
        pages,
        visits: 300 - rank,
        share: range(0.1 / (rank + 1)),
        adds: 0.08 / (rank + 1),
      })),
      views: {
        from: iso(0),
        total: { day: range(1234), week: range(8765) },
        pages: insights.map.pages.map(({ page, sessions }) => ({
          page,
          day: range(sessions / 28),
          week: range(sessions / 4),
        })),
      },
    },
    groups: site.audiences.map(({ name, share, words, sources }, rank) => ({
      id: `g${rank}`,
      name,
      share,
      sessions: Math.round(share * 6000),
      keywords: words,
      journey: walks[rank],
      pages: shares(...walks[rank]),
      entries: shares(...site.menu.slice(rank)),
      exits: shares(...site.footer),
      sources: shares(...Object.keys(sources)),
      devices: shares('mobile', 'desktop'),
    })),
    accuracy: {
      scoreboard: scoreboard({ sessions: 1200 }),
      published: { nextPage: 'colony', journeys: 'routes' },
      lastForecast: history.at(-1),
      history,
    },
    insights,
    suggestions: {
      links: insights.detours.top.slice(0, 2).map(({ from, to, via, sessions }) => ({
        from,
        to,
        evidence: {
          visits: 1200,
          detours: sessions,
          clicks: 3.2,
          route: [from, ...via, to],
          sharedWords: ['rose'],
        },
        effect,
        clicksSaved: sessions / 2,
      })),
      adopted: [
        {
          from: '/visit',
          to: '/contact',
          suggestedAt: iso(9),
          foundAt: iso(6),
          estimated: effect,
          visitsSince: 260,
          observed: { clicksAfter: 71, reachedAfter: 90 },
        },
      ],
    },
    papers: {
      clustering: {
        sessions: 6000,
        clusters: 410,
        cut: 0.4,
        largest: walks
          .slice(0, 8)
          .map((medoid, rank) => ({ sessions: 300 - 20 * rank, medoid, keywords: ['rose', 'seed'] })),
      },
      preferredPaths: walks.slice(8, 14).map((pages, rank) => ({ pages, preference: 0.2 / (rank + 1) })),
      convergence: { measure: 'surprise', values: [3.1, 2.4, 2.2, 2.15, 2.14] },
      textPreference: {
        of: 'Families',
        keywords: site.audiences
          .flatMap(({ words }) => words)
          .map((word, rank) => ({ word, before: (rank % 7) / 7, after: 1 / (rank + 1) })),
      },
    },
    titles: Object.fromEntries(site.pages.map(({ url, title }) => [url, title])),
  };
}

/** The same report with hostile text wherever a visitor or a site has a say. */
export function withHostileText(report, text) {
  const fields = new Set(['name', 'word', 'of', 'source', 'note', 'keywords', 'sharedWords', 'notes']);
  const hostile = JSON.parse(JSON.stringify(report), function (key, value) {
    if (Array.isArray(value) && fields.has(key))
      return value.map((item) => (typeof item === 'string' ? text + item : item));
    if (typeof value !== 'string') return value;
    if (value === '/about') return 'javascript:alert(1)';
    if (value === '/contact') return '//elsewhere.example/x';
    if (value === '/weddings') return `/${text}`;
    return fields.has(key) && !value.startsWith('/') ? text + value : value;
  });
  for (const page of Object.keys(hostile.titles)) hostile.titles[page] = text + hostile.titles[page];
  hostile.data.warnings = [text];
  hostile.data.dropped[text] = 1;
  return hostile;
}
