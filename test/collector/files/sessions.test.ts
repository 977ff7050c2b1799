import { describe, expect, it } from 'vitest';
import { seededRandom, shuffle } from '../../../support/random.js';
import { BROWSER, line, read, readFilesAt, times, writeFiles } from './support.js';

const OWN = 'https://www.example.com';
const ipOf = (index) => `198.51.${index >> 8}.${index & 255}`;

describe('sessions', () => {
  it('end after 30 idle minutes, not at midnight, and are told apart by address and browser', async () => {
    const midnight = 12 * 3600;
    const { pages } = await read([
      line(midnight - 900, '/a'),
      line(midnight - 800, '/other-address', { ip: '192.0.2.2' }),
      line(midnight - 700, '/other-browser', { agent: BROWSER.replaceAll('140', '139') }),
      line(midnight + 899, '/b'),
      line(midnight + 899 + 1800, '/c'),
    ]);
    expect(pages).toEqual([['/a', '/b'], ['/other-address'], ['/other-browser'], ['/c']]);
  });

  it('take from referrers where a view came from, though the log never names its site', async () => {
    const { sessions } = await read([
      line(0, '/a', { referrer: 'https://news.example/story' }),
      line(10, '/b', { referrer: `${OWN}/a` }),
      line(20, '/c', { referrer: 'http://example.com/a?utm_source=x' }),
      line(30, '/d', { referrer: 'https://news.example/b-story' }),
    ]);
    expect(sessions[0].views.map(({ from }) => from)).toEqual([undefined, '/a', '/a', undefined]);
    expect(sessions[0].source).toBe('news.example');
  });

  it('put a page after its referrer within one second', async () => {
    expect((await read([line(0, '/a', { referrer: `${OWN}/z` }), line(0, '/z')])).pages).toEqual([
      ['/z', '/a'],
    ]);
  });

  it('are the same for any order of files and lines, and any memory budget', async () => {
    const random = seededRandom(5);
    const below = (limit) => Math.floor(random() * limit);
    const events = times(3000, () => ({
      at: below(3000) * 20,
      page: `/p${below(50)}`,
      ip: ipOf(below(150)),
    })).sort((a, b) => a.at - b.at);
    const lines = events.map(({ at, page, ip }) => line(at, page, { ip, referrer: `${OWN}/p1` }));
    const plain = new Map();
    let expectedSessions = 0;
    for (const { at, ip } of events) {
      if (!(at - plain.get(ip) < 1800)) expectedSessions++;
      plain.set(ip, at);
    }
    const sorted = await read(lines);
    expect([sorted.lineCounts.views, sorted.sessions.length]).toEqual([3000, expectedSessions]);
    const rotated = writeFiles(
      ...[2000, 0, 1000].map((start) => shuffle(lines.slice(start, start + 1000), random)),
    );
    expect((await readFilesAt(rotated)).sessions).toEqual(sorted.sessions);
    expect((await readFilesAt(rotated, { memoryBudget: 50_000 })).sessions).toEqual(sorted.sessions);
  });

  it('count once the lines that two files share, but keep a reload', async () => {
    const lines = [line(0, '/a'), line(0, '/a'), line(9, '/b'), line(20, '/c')];
    const { pages, dropped } = await readFilesAt(writeFiles(lines.slice(0, 3), lines));
    expect(pages).toEqual([['/a', '/a', '/b', '/c']]);
    expect(dropped).toEqual({ 'in-another-file': 3 });
  });
});

describe('what is no view', () => {
  it.each([
    [
      'asset',
      [line(1, '/logo.PNG?v=2'), line(2, '/gone.css', { status: 404 }), line(3, '/min.php?f=site.js')],
    ],
    ['feed', [line(1, '/feed/'), line(2, '/?feed=rss2'), line(3, '/index.xml')]],
    ['download', [line(1, '/guide.pdf')]],
    ['data', [line(1, '/api/cart'), line(2, '/wp-admin/admin-ajax.php')]],
    ['head-request', [line(1, '/', { method: 'HEAD' })]],
    ['other-method', [line(1, '/cart', { method: 'POST' })]],
    ['redirect', [line(1, '/old', { status: 301 })]],
    ['error', [line(1, '/x', { status: 500 }), line(2, '/y', { status: 403 })]],
    ['robot', [line(1, '/', { agent: 'Mozilla/5.0 (compatible; bingbot/2.0)' })]],
    ['no-user-agent', [line(1, '/', { agent: '-' })]],
    [
      'not-a-request',
      [line(1, '/').replace('GET / HTTP/1.1', '\\x16\\x03\\x01'), line(1, '*', { method: 'OPTIONS' })],
    ],
    ['monitor', times(12, (index) => line(index * 300 + (index % 3), '/', { ip: '192.0.2.9' }))],
    ['monitor', times(12, (index) => line(index * 3600, '/', { ip: '192.0.2.9' }))],
    ['crawler', [line(1, '/robots.txt', { ip: '192.0.2.9' }), line(5000, '/a', { ip: '192.0.2.9' })]],
    ['crawler', times(30, (index) => line(index / 4, `/p${index}`, { ip: '192.0.2.9' }))],
    ['scanner', [line(1, '/', { ip: '192.0.2.9' }), line(2, '/.env', { ip: '192.0.2.9', status: 404 })]],
  ])('%s', async (reason, lines) => {
    const { pages, dropped } = await read([line(0, '/wiki/Node.js', { status: 304 }), ...lines]);
    expect(pages).toEqual([['/wiki/Node.js']]);
    expect(dropped).toEqual({ [reason]: lines.length });
  });

  it('a robot that guesses passwords, but not a person who mistypes one', async () => {
    const attempts = (ip, count) =>
      times(count, (index) => [
        line(index * index, '/wp-login.php', { ip }),
        line(index * index + 1, '/wp-login.php', { ip, method: 'POST' }),
      ]);
    const { pages, dropped } = await read([...attempts('192.0.2.9', 7), ...attempts('192.0.2.1', 2)]);
    expect(pages).toEqual([['/wp-login.php', '/wp-login.php']]);
    expect(dropped).toEqual({ 'login-guessing': 7, 'other-method': 9 });
  });

  it('a 404, which stays in its session for the report', async () => {
    const { sessions, lineCounts } = await read([
      line(0, '/a'),
      line(5, '/gone', { status: 404, referrer: `${OWN}/a` }),
    ]);
    expect(sessions[0].views[1]).toMatchObject({ page: '/gone', from: '/a', notFound: true });
    expect([lineCounts.views, lineCounts.dropped.of('not-found')]).toEqual([1, 1]);
  });

  it('a frame, a page that only forwards, and a client that loads no assets where browsers do', async () => {
    const visit = (index) => {
      const [ip, at] = [ipOf(index), index * 100];
      return [
        line(at, '/', { ip, referrer: 'https://search.example/' }),
        line(at + 1, '/home', { ip }),
        line(at + 1, '/site.css', { ip }),
        line(at + 20, '/map', { ip, referrer: `${OWN}/home` }),
        line(at + 21, '/frame', { ip, referrer: `${OWN}/map` }),
        line(at + 50, '/end', { ip, referrer: `${OWN}/map` }),
      ];
    };
    const { pages, sessions, dropped } = await read([
      ...times(40, visit),
      line(0, '/home'),
      line(40, '/map'),
    ]);
    expect(pages).toEqual(Array.from({ length: 40 }, () => ['/home', '/map', '/end']));
    expect(sessions[0].source).toBe('search.example');
    expect(dropped).toEqual({ asset: 80, redirect: 40, crawler: 2 });
  });
});

describe('pages', () => {
  const visits = (targetOf) => times(60, (index) => line(index * 7, targetOf(index), { ip: ipOf(index) }));

  it('are told apart by the parameter that a path never goes without', async () => {
    const { pages, learnedParameters } = await read(
      visits(
        (index) =>
          `/${index === 3 ? 'book' : 'Book'}.aspx?shelf=${index % 3}&nr=${index % 20}&visit=v${index}`,
      ),
    );
    expect(learnedParameters).toEqual(['/Book.aspx?nr']);
    expect(new Set(pages.flat())).toEqual(new Set(times(20, (nr) => `/Book.aspx?nr=${nr}`)));
  });

  it.each([
    ['an optional filter', (index) => (index % 2 ? `/shoes?colour=c${index % 5}` : '/shoes')],
    ['a search', (index) => `/shoes?q=word${index % 5}`],
    ['a mail address', (index) => `/shoes?who=u${index % 5}@example.com`],
    ['a shared secret', (index) => `/shoes?k=${'9f3a7c1e'.repeat(4)}${index % 5}`],
  ])('are not told apart by %s', async (_, targetOf) => {
    expect(new Set((await read(visits(targetOf))).pages.flat())).toEqual(new Set(['/shoes']));
  });

  const landing = (referrer, tagOf) =>
    times(60, (index) => [
      line(index * 7, `/offer?${tagOf(index)}`, { ip: ipOf(index), referrer }),
      line(index * 7 + 20, `/cart?${tagOf(index)}`, {
        ip: ipOf(index),
        referrer: `${OWN}/offer?${tagOf(index)}`,
      }),
    ]);

  it.each([
    ['from another site', 'https://partner.example/'],
    ['with no referrer', '-'],
  ])('are not told apart by a tag that only comes %s, and is handed on', async (_, referrer) => {
    const { pages, intake } = await read(landing(referrer, (index) => `aff=a${index % 4}`));
    expect(new Set(pages.flat())).toEqual(new Set(['/offer', '/cart']));
    expect(intake().droppedParameters).toEqual([]);
  });

  it("are told apart by a parameter that most bring from a search, if the site's links have it too", async () => {
    const { learnedParameters } = await read(
      times(60, (index) => [
        line(index, `/plant?nr=${index % 9}`, { ip: ipOf(index), referrer: 'https://search.example/' }),
        ...(index % 10
          ? []
          : [line(index + 30, '/plant?nr=9', { ip: ipOf(index), referrer: `${OWN}/plant?nr=${index % 9}` })]),
      ]),
    );
    expect(learnedParameters).toEqual(['/plant?nr']);
  });

  it('are told apart by a query without a name, unless it is a mail address or a number for the cache', async () => {
    const names = ['', '?FrontDoor', '?RecentChanges', '?Caf%C3%A9&fbclid=x', '?ann@example.com'];
    const wiki = await read(visits((index) => `/wiki.pl${names[index % 5]}`));
    expect(wiki.learnedParameters).toEqual(['/wiki.pl?*']);
    expect([...new Set(wiki.pages.flat())].slice(0, 4)).toEqual([
      '/wiki.pl',
      '/wiki.pl?FrontDoor',
      '/wiki.pl?RecentChanges',
      '/wiki.pl?Café',
    ]);
    expect(JSON.stringify(wiki.sessions)).not.toContain('ann@');
    expect(new Set((await read(visits((index) => `/news?${1e9 + index}`))).pages.flat())).toEqual(
      new Set(['/news']),
    );
  });

  it('differ in letter case, unless IIS serves them, in a log or a table', async () => {
    const paths = ['/Tea', '/tea', '/Tea', '/Cart.aspx', '/cart.ASPX', '/Cart.aspx'];
    const distinct = async (lines) => [...new Set((await read(lines)).pages.flat())];
    const clock = (index) => `2026-03-14 12:0${index}:00`;
    const apart = ['/Tea', '/tea', '/Cart.aspx'];
    expect(await distinct(paths.map((path, index) => line(index * 60, path)))).toEqual(apart);
    expect(
      await distinct(['session,time,url', ...paths.map((path, index) => `s,${clock(index)},${path}`)]),
    ).toEqual(apart);
    expect(
      await distinct([
        '#Software: Microsoft Internet Information Services 10.0',
        '#Fields: date time c-ip cs-uri-stem',
        ...paths.map((path, index) => `${clock(index)} 192.0.2.1 ${path}`),
      ]),
    ).toEqual(['/Tea', '/Cart.aspx']);
  });

  it('name their host only where there are several, and origins choose among them', async () => {
    const lines = [
      `www.example.com:443 ${line(0, '/a')}`,
      `example.com:8080 ${line(5, '/b')}`,
      `shop.example.com ${line(9, '/a')}`,
    ];
    expect((await read(lines)).pages).toEqual([['/a', '/b', '//shop.example.com/a']]);
    const chosen = await read(lines, { rules: { origins: [OWN], keepParameters: [], excludePaths: ['/b'] } });
    expect(chosen.pages).toEqual([['/a']]);
    expect(chosen.dropped).toEqual({ 'other-site': 1, 'excluded-path': 1 });
  });
});

it.each([
  [
    'many browsers at one address',
    times(12, (index) => line(index, '/', { agent: BROWSER.replaceAll('140', `1${index}`) })),
    /one address, as behind/,
  ],
  [
    'many browsers at two',
    times(24, (index) =>
      line(index, '/', { ip: `10.0.0.${index % 2}`, agent: BROWSER.replaceAll('140', `1${index}`) }),
    ),
    /one address or a few/,
  ],
  ['one visitor for all lines', times(12, (index) => line(index * 50, `/p${index}`)), /one address/],
  [
    'one id for all rows',
    ['user_id,time,url', ...times(100, (index) => `0,${1e9 + index},/p${index}`)],
    /same id/,
  ],
  [
    'nothing but robots',
    times(30, (index) => line(index, '/', { agent: index ? 'curl/8' : BROWSER })),
    /Nearly every line .* 29 .*"robot"/,
  ],
  [
    'nothing but redirects',
    times(9, (index) => line(index, '/', { status: 301 })),
    /Nearly every line .*"redirect"/,
  ],
])('warns of %s', async (_, lines, warning) => {
  expect((await read(lines)).warnings()).toEqual([expect.stringMatching(warning)]);
});
