import { analyze } from '#dist/analyzer/analyze.js';
import { BOOKING_GOAL } from '#dist/demo/booking.js';
import { DEFAULT_END, sampleSite, snapshotOf } from '#dist/demo/index.js';
import { storySessions } from '#dist/demo/story.js';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { count, percent, roughly, signedEstimate } from '../../report/format.js';
import { amount } from '../../report/goals.js';
import { addSite } from '../../store/sites/index.js';
import { publish } from '../helpers/analysis.js';
import { logIn } from '../helpers/dashboard.js';
import { freshDatabase } from '../helpers/database.js';
import { visitsOf } from '../helpers/goals.js';
import { parsePage, textOf, within } from '../helpers/page.js';
import { startServe } from '../helpers/service.js';

const SITE = { name: 'garden', origins: ['https://garden.example'], timeZone: 'Asia/Kolkata' };

/** The demo's visits, and others that fill the cards which those leave empty. */
function sessionsForEveryCard() {
  const products = Array.from({ length: 150 }, (_, id) => [
    2,
    `/ /products/p${id} /products/p${id + 1} /contact`,
  ]);
  const extra = visitsOf(
    [60, '/visit /about /visit /about /visit'],
    [80, '/ /trap'],
    [120, '/advert', { source: 'ads.example' }],
    ...products,
  );
  const missing = visitsOf([15, '/old']).map(({ id, views }) => ({
    id: `old-${id}`,
    views: [{ ...views[0], notFound: true }],
  }));
  return [...storySessions(DEFAULT_END), ...extra, ...missing];
}

/** The report of a run that is no longer the latest. */
async function openReport() {
  const serve = await startServe({ args: ['--no-jobs'] });
  const database = await freshDatabase(serve.uri);
  await addSite(database, SITE);
  const snapshot = snapshotOf(sampleSite());
  snapshot.pages = snapshot.pages.map((page) =>
    page.url === '/' ? { ...page, links: [...page.links, '/unseen'] } : page,
  );
  snapshot.pages.push({ url: '/unseen', title: 'Unseen', text: '', links: [] });
  const input = { sessions: sessionsForEveryCard(), snapshot, site: SITE, now: DEFAULT_END };
  const { id } = await publish(
    database,
    'garden',
    await analyze(input, { goals: [BOOKING_GOAL] }),
    new Date(DEFAULT_END),
  );
  await publish(database, 'garden', await analyze({ sessions: visitsOf([9, '/ /a']) }, { workers: 0 }));
  const client = await logIn(serve);
  return { client, page: parsePage(await client.text(`/sites/garden/runs/${id}`)) };
}

const numbersIn = (text) => text.match(/\d[\d,]*(\.\d+)?/g) ?? [];

/** Every way in which the page may write these cells, or one as a share of another. */
function spellingsOf(cells) {
  const values = cells
    .filter((cell) => cell !== '')
    .map(Number)
    .filter(Number.isFinite);
  const shares = values.flatMap((part) => values.map((whole) => part / whole)).filter((share) => share <= 1);
  const texts = [
    ...values.flatMap((value) => [
      count(value),
      roughly(value),
      amount(value),
      signedEstimate(value),
      value.toFixed(3),
      value.toFixed(1),
      (100 * value).toFixed(1),
    ]),
    ...[...values, ...shares].map((share) => percent(Math.abs(share))),
  ];
  return new Set(texts.flatMap(numbersIn));
}

const rowsIn = (node) => [
  ...within(node, 'tbody').flatMap((body) => within(body, 'tr')),
  ...within(node, '.items').flatMap((list) => within(list, 'li')),
];

async function compareWithCsv(client, page) {
  const compared = new Set();
  for (const part of within(page, 'section')) {
    const csvOf = (node) =>
      within(node, '.download').find(({ attribs }) => attribs.href.includes('.csv'))?.attribs.href;
    for (const card of within(part, '.card')) {
      const rows = rowsIn(card);
      const href =
        csvOf(card) ?? (within(card, '.stats').length > 0 && csvOf(within(part, '.heading')[0] ?? card));
      if (!href) {
        expect(within(card, 'table'), textOf(card)).toEqual([]);
        continue;
      }
      const table = /([\w-]+)\.csv/.exec(href)[1];
      const lines = parse(await client.text(href), { bom: true }).slice(1);
      const figuresOf = (node) =>
        [...new Set(['td', '.count', '.figure', '.number'].flatMap((kind) => within(node, kind)))]
          .filter(({ name }) => name !== 'th')
          .flatMap((cell) =>
            [cell, ...within(cell, '.under')].map((one) =>
              one.children.filter((child) => child.attribs?.class !== 'under'),
            ),
          )
          .flatMap((nodes) => numbersIn(textOf(nodes)));
      const expectIn = (node, cells) =>
        expect(
          figuresOf(node).filter((figure) => !spellingsOf(cells).has(figure)),
          `${table}: ${textOf(node)}`,
        ).toEqual([]);
      // The trial sets two measures side by side, where its CSV has a line for each.
      if (rows.length === 0 || table === 'scoreboard') {
        if (figuresOf(card).length > 0 && table !== 'group-shares') expectIn(card, lines.flat());
        else for (const item of within(card, '.shares')) expectIn(item, lines.flat());
      } else {
        expect(rows.length, table).toBe(Math.min(lines.length, table.endsWith('journeys') ? 100 : 50));
        for (const [index, row] of rows.entries()) expectIn(row, lines[index]);
      }
      compared.add(table);
    }
  }
  return compared;
}

async function followCounts(client, page) {
  const visitsAt = new Map();
  for (const link of within(page, '.count')) {
    const { href } = link.attribs;
    if (!visitsAt.has(href)) {
      const explorer = parsePage(await client.text(href));
      visitsAt.set(href, numbersIn(textOf(within(within(explorer, '.tc-heading')[0], 'p')))[0]);
      expect(textOf(explorer), href).not.toContain('None of these visits');
    }
    expect(visitsAt.get(href), href).toBe(textOf(link));
  }
  for (const row of rowsIn(page)) {
    const counts = within(row, '.count').map(({ attribs }) => attribs.href);
    const names = within(row, '.name').filter(({ attribs }) => attribs.href.startsWith('/'));
    if (counts.length > 0) for (const { attribs } of names) expect(counts).toContain(attribs.href);
  }
  return new Set(
    [...visitsAt.keys()].flatMap((href) =>
      [...new URL(href, 'http://x').searchParams].map(([name, value]) => (name === 'did' ? value : name)),
    ),
  );
}

test('every card agrees with its CSV, and every count opens just its visits, from its own run', async () => {
  const { client, page } = await openReport();
  expect([...(await compareWithCsv(client, page))]).toEqual(
    expect.arrayContaining(
      `changes edits goals leaks funnel goal-rates journeys section-journeys views sections entries sources group-shares broken-links detours
       back-and-forth dead-ends unreached suggestions scoreboard outcomes dropped clusters preferred-paths validation`.split(
        /\s+/,
      ),
    ),
  );
  expect([...(await followCounts(client, page))]).toEqual(
    expect.arrayContaining(
      `route detour long-way turned-back clicked-to dead-end broken-link missing-unlinked step lost went-on
       group cluster channel source device entry saw goal from`.split(/\s+/),
    ),
  );

  const broken = within(page, '.count').find(({ attribs }) => attribs.href.includes('did=broken-link&'));
  const opened = within(parsePage(await client.text(broken.attribs.href)), 'a').filter(
    (link) => textOf(link) === 'Open the page',
  );
  expect(opened.at(-1).attribs.href).toBe('https://garden.example/shop/compost-bins');
  // The explorer keeps its filters between a run and any dates.
  const inRun = parsePage(await client.text('/sites/garden/explore?run=latest&device=mobile'));
  expect(within(inRun, 'a').find((link) => textOf(link) === 'Any dates').attribs.href).toBe('?device=mobile');
  const file = within(page, 'a').find((link) => textOf(link) === 'Save as one file');
  expect(await client.text(file.attribs.href)).toContain('href="https://garden.example/contact"');
}, 120_000);
