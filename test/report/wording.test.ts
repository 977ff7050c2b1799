import { expect, test } from 'vitest';
import { renderReport, summarize } from '../../report/index.js';
import { pageNamer } from '../../report/names.js';
import { HEADINGS } from '../../report/summary.js';
import { outcomeRecord } from '../../report/verdict.js';
import { findingsOf } from '../helpers/findings.js';
import { goalsIn, visitsOf } from '../helpers/goals.js';
import { fullReport, scoreboard } from './fixture.js';

const report = fullReport();
const textOf = (shown) =>
  renderReport(shown)
    .replace(/<style>.*?<\/style>/s, '')
    .replace(/<[^>]+>/g, '');
const sentencesOf = (shown, part) =>
  summarize(shown).find(({ heading }) => heading === HEADINGS[part]).sentences;
const withAccuracy = (fields) => ({ ...report, accuracy: { ...report.accuracy, ...fields } });

test('the summary is about the site, by page title, and ends with one line on the forecast', () => {
  expect(summarize(report).map(({ heading }) => heading)).toEqual([
    HEADINGS.goal,
    HEADINGS.changes,
    HEADINGS.edits,
    HEADINGS.arrivals,
    HEADINGS.accuracy,
  ]);
  expect(sentencesOf(report, 'changes').join()).toContain('news.example');
  expect(sentencesOf(report, 'edits')).toEqual([
    expect.stringMatching(
      /^Find out what stops visits at “\/book\/account”. \d+ visits got no further, with about \d+ conversions at stake.$/,
    ),
    expect.stringMatching(
      /^Link from “The rose garden” to “How to prune roses”. \d+ visits went the long way round.$/,
    ),
    expect.stringMatching(
      /^Mend the link from “Making compost” to “\/shop\/compost-bins”. \d+ visits met a missing page.$/,
    ),
  ]);
  expect(sentencesOf(report, 'arrivals')).toContain('Of 90 visits from news.example, none go on.');
  expect(sentencesOf(report, 'accuracy')).toEqual([
    'On the 280 visits that followed it, the last forecast beat plain counting: it named the next page 41% of the time, against 33%.',
  ]);
});

test.each([
  [0.283, 0.278, 'better', 'named the next page 28% of the time, as plain counting did.'],
  [0.27, 0.28, 'better', 'named the next page 27% of the time, much like plain counting’s 28%.'],
  [0.29, 0.28, 'level', 'named the next page 29% of the time, much like plain counting’s 28%.'],
  [0.2, 0.28, 'worse', 'lost to plain counting: it named the next page 20% of the time, against 28%.'],
])(
  'a verdict is given only where the figures bear it out: %f against %f',
  (ours, counting, verdict, words) => {
    const nextPage = [ours, counting].map((value) => ({ hit1: { value } }));
    const lastForecast = scoreboard({ nextPage, verdict: { nextPage: verdict } });
    expect(sentencesOf(withAccuracy({ lastForecast }), 'accuracy')).toEqual([
      `On the 280 visits that followed it, the last forecast ${words}`,
    ]);
  },
);

test('it says so when counting’s forecast is the one published', () => {
  const beaten = withAccuracy({ published: { nextPage: 'transitions', journeys: 'routes' } });
  for (const text of [textOf(beaten), sentencesOf(beaten, 'accuracy').join()])
    expect(text).toContain('today’s next-page forecasts come from counting');
  expect(textOf(report)).not.toContain('come from counting');
});

test('a check on a dozen visits gives way to the trial', () => {
  expect(sentencesOf(withAccuracy({ lastForecast: scoreboard({ sessions: 12 }) }), 'accuracy')[0]).toMatch(
    /^In a trial on the latest 1,200 visits/,
  );
});

test('links are called sound only as far as a crawl checked them', () => {
  const clear = { ...report, insights: { ...report.insights, brokenLinks: { total: 0, top: [] } } };
  expect(textOf(clear)).toMatch(/No broken link shows in the visits, nor in the \d+ pages read on/);
  expect(textOf({ ...clear, data: { ...report.data, crawl: undefined } })).toContain(
    'the site’s links were not checked',
  );
});

test('one group with no interest takes one line', () => {
  const text = textOf({ ...report, groups: [{ ...report.groups[0], keywords: [] }] });
  expect(text).toContain('do not fall into groups');
  expect(text).not.toContain('Drawn to');
});

test('with a dozen visits it says how many more it needs, and claims nothing', () => {
  const early = { ...report, edits: [], data: { ...report.data, multiPageSessions: 12, sessionsNeeded: 88 } };
  const claims = ['Views expected', 'Will take it', 'beat plain counting', 'Drawn to', 'Link from'];
  expect(textOf(early)).toContain('has had 12 visits of two or more pages, and needs about 88 more');
  expect(claims.filter((claim) => textOf(early).includes(claim))).toEqual([]);
  expect(claims.filter((claim) => textOf(report).includes(claim))).toEqual(claims);
});

test.each([[[]], [['/']], [['/', '/a']]])('a site whose only visit is %j gets a whole report', (pages) => {
  const { insights } = findingsOf([{ id: '1', views: pages.map((page, time) => ({ page, time })) }]);
  const html = renderReport({
    ...report,
    data: {
      sessions: Math.min(1, pages.length),
      multiPageSessions: 0,
      sessionsNeeded: 100,
      views: 0,
      pages: 0,
      notes: [],
      dropped: {},
      droppedParameters: [],
      warnings: [],
    },
    forecast: { journeys: [] },
    groups: [],
    accuracy: { published: report.accuracy.published, history: [] },
    insights,
    suggestions: { links: [], adopted: [] },
    papers: {
      clustering: { sessions: 0, clusters: 0, cut: 0, largest: [] },
      preferredPaths: [],
      convergence: { measure: 'surprise', values: [] },
    },
    titles: {},
  });
  expect(html).toContain('too early to forecast');
  expect(html).not.toMatch(/NaN|undefined|Infinity/);
});

test('the full report has no jargon, no hole and the same bytes each time', () => {
  expect(textOf(report)).not.toMatch(/pheromone|medoid|logit|MRR/i);
  expect(renderReport(report)).not.toMatch(/NaN|undefined|Infinity/);
  expect(renderReport(report)).toBe(renderReport(structuredClone(report)));
});

test('a group of a dozen visits is not described', () => {
  const text = textOf({
    ...report,
    groups: [report.groups[0], { ...report.groups[1], name: 'Handful', sessions: 12 }],
  });
  expect(text).not.toContain('Handful');
  expect(text).toContain('1 group of under 30 visits');
});

test('on a quiet site, the effect of a link is given by the year', () => {
  const links = [{ ...report.suggestions.links[0], clicksSaved: 0.4 }];
  expect(textOf({ ...report, suggestions: { links, adopted: [] } })).toContain('Clicks saved21a year');
});

test('only simulated traffic is labelled so', () => {
  expect(textOf(report)).toContain('Simulated visits');
  expect(textOf({ ...report, site: { ...report.site, simulated: false } })).not.toMatch(
    /Simulated visits|are simulated/,
  );
});

test('it names an ignored parameter with its setting, and the prefetches used and wasted', () => {
  expect(textOf(report)).toMatch(/\?plant= \(240 views\).*keepParameters/);
  expect(textOf(report)).toContain('Used6067%Wasted3033%');
});

test('a frame adds its own header, explorer links and CSV links', () => {
  const html = renderReport(report, {
    frame: {
      css: '.framed{}',
      header: '<header>Back</header>',
      explore: ({ saw }) => `/explore?saw=${saw}`,
      csv: (table) => (table === 'journeys' ? '/journeys.csv' : undefined),
    },
  });
  expect(html).toContain('.framed{}</style></head><body><header>Back</header><main');
  expect(html).toContain('href="/explore?saw=/families"');
  expect(html.match(/href="[^"]*\.csv"/g)).toEqual(['href="/journeys.csv"']);
});

test('a page that acts when opened is never linked', () => {
  const journeys = [{ ...report.forecast.journeys[0], pages: ['/account', '/logout'] }];
  const html = renderReport({ ...report, forecast: { journeys } });
  expect(html).toContain('href="https://garden.example/account"');
  expect(html).not.toContain('garden.example/logout');
});

test('names lose the site’s own name, and gain the path where titles are shared or absent', () => {
  const nameOf = pageNamer({
    '/a': 'Tea - green | Shop',
    '/b': 'Cups | Shop',
    '/c': 'Cups | Shop',
    '/d': 'Pots',
  });
  expect(['/a', '/b', '/d', '/e', '/'].map(nameOf)).toEqual([
    'Tea - green',
    'Cups (/b)',
    'Pots',
    '/e',
    'Home page',
  ]);
  expect(pageNamer({ '/a': 'My app', '/b': 'My app' })('/a')).toBe('/a');
});

test('the mail and the page lead with the main goal, and word its leak as an association', () => {
  const [{ heading, sentences }] = summarize(report);
  expect(heading).toBe('The main goal');
  expect(sentences.slice(1)).toEqual([
    expect.stringMatching(/^\d+ visits \(.*%\) reached “booking”, worth /),
    expect.stringMatching(/^Expect about \d+ in the next day \(likely \d+–\d+\)/),
    expect.stringMatching(/“\/book\/account”.* goes with about \d+ conversions fewer/),
  ]);

  expect(textOf(report)).toMatch(/Summary\s*Goal: booking/);
  expect(textOf(report)).toContain('does not prove that they cause them');
});

test('a guessed goal with a dozen conversions is counted, and no more is claimed', () => {
  const few = { ...report, edits: [], goals: goalsIn(visitsOf([12, '/ /pay purchase=5'], [900, '/ /pay'])) };
  expect(summarize(few)[0].sentences.slice(1)).toEqual([
    '12 visits reached “purchase”, worth 60.',
    'That is too few to forecast or explain. It takes 18 more.',
    'No goal is set, so Trailcast guessed that it is the event “purchase”. Name your own in the settings, or with --goal.',
  ]);
  for (const claim of ['<dt>Expected<', 'The way to it', 'Where the chance falls', 'By entry page']) {
    expect(renderReport(report)).toContain(claim);
    expect(renderReport(few)).not.toContain(claim);
  }
});

test('nights with too few conversions each are judged together', () => {
  const night = (observed) =>
    scoreboard({
      outcomes: [{ goal: 'sale', verdict: 'too-few', visits: 200, hits: 5, expected: 0.02, observed }],
    });
  const recordOf = (...history) => outcomeRecord(withAccuracy({ history }), 'sale');
  expect(recordOf(night(0.01), night(0.02))).toBeUndefined();
  expect(recordOf(night(0.01), night(0.02), night(0.06))).toBe(
    'Over 3 nightly forecasts, its chances averaged 2.0%, and it happened 3.0% of the time.',
  );
});
