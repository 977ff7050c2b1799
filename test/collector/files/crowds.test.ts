// Every log here is simulated: a small hotel's site, its guests, and crowds of robots or of people.
import { describe, expect, it } from 'vitest';
import { seededRandom, shuffle } from '../../../support/random.js';
import { BROWSER, line, read, readFilesAt, times, writeFiles } from './support.js';

const OWN = 'https://hotel.example';
const PAGES = ['/', '/rooms', '/spa', '/dining', '/offers', '/contact', '/book'];
const DAY = 86_400;

const agentOf = (index) => BROWSER.replaceAll('140', `${120 + (index % 11)}`);
const client = (group, index) => ({ ip: `${group}.${index >> 8}.${index & 255}.7`, agent: agentOf(index) });

/** A third see one page, half come with no referrer, and one in eight has every asset cached already. */
function guests({ assets = true, count = 160, group = 10, start = 0 } = {}) {
  const random = seededRandom(3);
  const pick = () => PAGES[Math.floor(random() * PAGES.length)];
  return times(count, (index) => {
    const pages = [index % 5 < 3 ? '/' : pick(), ...times(index % 3, pick)];
    return pages.flatMap((page, step) => {
      const at = start + index * 200 + step * (20 + (index % 17));
      const entry = index % 2 ? 'https://search.example/' : '-';
      const who = client(group, index);
      const view = line(at, page, { ...who, referrer: step > 0 ? OWN + pages[step - 1] : entry });
      const loads = assets && step === 0 && index % 16 > 1;
      return loads ? [view, line(at + 1, '/site.css', { ...who, referrer: OWN + page })] : [view];
    });
  });
}

/** Each member has a network of its own, and one of the guests' user agents. */
const crowd = (count, requestsOf) =>
  times(count, (index) =>
    requestsOf(index).map(([target, details = {}], step) =>
      line(index * 60 + step * 5, target, { ...client(20, index), ...details }),
    ),
  );

const asCommon = (lines) => lines.map((text) => text.replace(/ "[^"]*" "[^"]*"$/, ''));

const [GUESTS, GUESTS_OF_A_CDN] = [guests(), guests({ assets: false })];
const COMMON_GUESTS = asCommon(GUESTS);
const readAlone = new Map();

async function expectOnly(people, robots) {
  if (!readAlone.has(people)) readAlone.set(people, await read(people));
  const [alone, mixed] = [readAlone.get(people), await read([...people, ...robots])];
  expect(alone.lineCounts.views).toBe(people.filter((text) => !text.includes('GET /site.css')).length);
  expect(mixed.sessions).toEqual(alone.sessions);
  return mixed;
}

const PROBES = [200, 301, 403, 404].map((status) => [
  `a probe that answers ${status}`,
  () => [['/'], ['/administrator', { status }]],
]);

describe('a crowd of robots that outnumbers the guests', () => {
  it.each([
    ...PROBES,
    ['a probe that no list names', () => [['/'], ['/old/manager', { status: 302 }]]],
    ['a probe of its own for each', (index) => [['/'], [`/x${index}`, { status: 403 }]]],
    ['a probe for a plugin’s file', () => [['/'], ['/plugins/form/style.css', { status: 404 }]]],
    ['a probe that claims a link', () => [['/'], ['/guestbook', { status: 404, referrer: `${OWN}/` }]]],
    ['only a probe that answers 200', () => [['/administrator/']]],
    ['only a probe that answers 404', () => [['/jmx-console/', { status: 404 }]]],
    ['a form post', () => [['/contact'], ['/contact', { method: 'POST', referrer: `${OWN}/contact` }]]],
    ['one user agent', (index) => [[PAGES[index % 7], { agent: BROWSER, referrer: `${OWN}/` }]]],
    ['one network', (index) => [[PAGES[index % 7], { ip: `203.0.113.${index % 250}` }]]],
    ['one referrer', (index) => [[PAGES[index % 7], { referrer: 'https://spam.example/' }]]],
    ['changing referrers', (index) => [['/spa', { referrer: `https://spam${index}.example/` }]]],
    ['the page as its own referrer', (index) => [[PAGES[index % 7], { referrer: OWN + PAGES[index % 7] }]]],
  ])('is left out, and no guest with it: %s', async (_, requestsOf) => {
    await expectOnly(GUESTS, crowd(250, requestsOf));
  });

  it.each(PROBES)('is found without user agents and referrers: %s', async (_, requestsOf) => {
    await expectOnly(COMMON_GUESTS, asCommon(crowd(250, requestsOf)));
  });

  it.each([...PROBES, ['a probe that no list names', () => [['/'], ['/old/manager']]]])(
    'is found where assets are not logged: %s',
    async (_, requestsOf) => {
      await expectOnly(GUESTS_OF_A_CDN, crowd(250, requestsOf));
    },
  );

  it.each([`${OWN}/guestbook`, '-'])(
    'is found on a page that guests only click to, with the referrer %s',
    async (referrer) => {
      const signers = times(25, (index) => [
        line(index * 300, '/', client(11, index)),
        line(index * 300 + 1, '/site.css', { ...client(11, index), referrer: `${OWN}/` }),
        line(index * 300 + 40, '/guestbook', { ...client(11, index), referrer: `${OWN}/` }),
      ]);
      const spam = [
        ['/guestbook', { referrer }],
        ['/guestbook/add', { status: 404, referrer: `${OWN}/guestbook` }],
      ];
      await expectOnly(
        [...GUESTS, ...signers],
        crowd(60, () => spam),
      );
    },
  );

  it('takes only the guests who cannot be told from it, if it asks for the home page alone', async () => {
    const people = GUESTS;
    const [alone, mixed] = [await read(people), await read([...people, ...crowd(250, () => [['/']])])];
    const kept = new Set(mixed.sessions.map(({ id }) => id));
    const lost = alone.sessions.filter(({ id }) => !kept.has(id));
    expect(kept.size).toBe(160 - lost.length);
    expect(lost.length).toBeLessThan(5);
    for (const { views, source } of lost)
      expect([views.length, views[0].page, source]).toEqual([1, '/', undefined]);
  });

  it('is judged alike in any order of files and lines, and with any memory budget', async () => {
    const robots = crowd(3000, (index) => [
      ['/'],
      ['/old/manager', { status: 301 }],
      ...(index === 0 ? [['/site.css']] : []),
    ]);
    const lines = [...GUESTS, ...robots];
    const whole = await read(lines);
    expect([whole.sessions.length, whole.dropped.crowd]).toEqual([161, 2999]);
    shuffle(lines, seededRandom(1));
    const rotated = writeFiles(lines.slice(3000), lines.slice(0, 3000));
    expect((await readFilesAt(rotated, { memoryBudget: 500_000 })).sessions).toEqual(whole.sessions);
  });
});

describe('a crowd of people', () => {
  const goesOn = (index, requests) => (index % 10 === 0 ? requests : []);
  const home = [['/'], ['/site.css']];

  it.each([
    ['from a newsletter, where assets are not logged', false, () => [['/offers']]],
    ['on a broken link in a mail, where assets are not logged', false, () => [['/ofers', { status: 404 }]]],
    ['that types the home page after a broken link', false, () => [['/ofers', { status: 404 }], ['/']]],
    [
      'on a broken link of the site’s',
      false,
      () => [['/'], ['/ofers', { status: 404, referrer: `${OWN}/` }]],
    ],
    [
      'on another site’s broken link',
      true,
      () => [['/ofers', { status: 404, referrer: 'https://a.example/' }]],
    ],
    ['on a broken link in a mail', true, (index) => [['/ofers', { status: 404 }], ...goesOn(index, home)]],
    ['on a page without assets', true, (index) => [['/landing'], ...goesOn(index, home)]],
    ['on a page with only an icon', true, (index) => [['/landing'], ...goesOn(index, [['/favicon.ico']])]],
    [
      'of whom half have warm caches',
      true,
      (index) => [['/offers'], ...(index % 14 < 7 ? [['/site.css']] : [])],
    ],
  ])('is kept: %s', async (_, assets, requestsOf) => {
    const { sessions } = await read([...(assets ? GUESTS : GUESTS_OF_A_CDN), ...crowd(250, requestsOf)]);
    expect(sessions).toHaveLength(410);
  });

  it('is kept after the site has moved its assets away', async () => {
    const later = guests({ assets: false, count: 60, group: 11, start: 2 * DAY });
    const { sessions } = await read([...GUESTS, ...later.map((text) => text.replace('X11', 'Wayland'))]);
    expect(sessions).toHaveLength(220);
  });
});

describe('a single robot', () => {
  const robot = { ip: '203.0.113.9' };

  it.each([
    ['asks for another site', [line(0, 'http://other.example/', robot)]],
    [
      'asks for a tunnel',
      [line(0, '/', robot), line(1, 'other.example:443', { ...robot, method: 'CONNECT' })],
    ],
    ['asks a named host for another', [`hotel.example ${line(0, 'http://other.example/', robot)}`]],
    [
      'comes from the missing page itself',
      [line(0, '/join', { ...robot, status: 404, referrer: `${OWN}/join` })],
    ],
  ])('%s', async (_, lines) => {
    const { dropped } = await expectOnly(GUESTS_OF_A_CDN, lines);
    expect(dropped).toEqual({ scanner: lines.length });
  });

  it.each([
    ['crawls a page an hour', PAGES.map((page, hour) => line(hour * 3600, page, robot))],
    [
      'repeats its referrer',
      times(3, (at) => line(at, '/', { ...robot, referrer: 'https://spam.example/' })),
    ],
  ])('%s', async (_, lines) => {
    expect((await expectOnly(GUESTS, lines)).dropped.crawler).toBe(lines.length);
  });

  it('is not whoever spells out the site’s own address', async () => {
    const { sessions } = await read([...GUESTS, line(0, `${OWN}/rooms`, robot)]);
    expect(sessions).toHaveLength(161);
  });
});

it('takes a piece of a script for no page and no broken link, and keeps the rest of the visit', async () => {
  const missing = [
    '/%22+links[i]+%22',
    "/a/'%20+%20url",
    '/font.ttf)%20format(%22woff%22',
    '/%7B%7Bitem.url%7D%7D',
  ];
  const { pages, dropped } = await read([
    line(0, '/wiki/C++'),
    line(5, '/place?id=%22%20+%20ids[i]%20+%20%22'),
    ...missing.map((target) => line(6, target, { status: 404 })),
    line(20, '/search?q=%22sea%22+view+%22room%22'),
    line(40, "/chef's-table", { status: 404 }),
  ]);
  expect(pages).toEqual([['/wiki/C++', '/search', "/chef's-table"]]);
  expect(dropped).toEqual({ 'code-fragment': 5, 'not-found': 1 });
});
