import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPages } from '../../../collector/files/pages.js';
import { splitCells } from '../../../collector/files/tables/cells.js';
import { TimeReader } from '../../../collector/files/times.js';
import { DEFAULT_PAGE_RULES } from '../../../contract/page/index.js';
import { NOON, read, times, writeFiles } from './support.js';

const CLEAN = 'session,time,url\ns,2026-03-14T12:00:00Z,/é\ns,2026-03-14T12:00:30Z,/b\n';
const VIEWS = [
  { page: '/é', time: NOON },
  { page: '/b', time: NOON + 30_000 },
];

it('takes a views file as given: ids, old times, ties in file order, and no guesses', async () => {
  const rows = [
    ...times(40, (index) => `7,1999-01-01T00:00:00Z,/p${40 - index}`),
    '7,1999-01-01T11:00:00Z,/Node.js',
    '7,1999-01-01T11:00:00Z,/robots.txt',
  ];
  const { sessions, pages } = await read(['session,time,url', ...rows]);
  expect(sessions[0].id).toBe('7');
  expect(pages).toEqual([rows.map((row) => row.split(',')[2])]);
});

it.each([
  ['semicolons', CLEAN.replaceAll(',', ';')],
  ['tabs and carriage returns', CLEAN.replaceAll(',', '\t').replaceAll('\n', '\r')],
  ['quotes and spaces', CLEAN.replace(/[^,\n]+/g, ' "$&" ')],
  [
    'a byte-order mark and capitals',
    `\ufeff${CLEAN.replace('session,time,url', 'Session ID,TIME (UTC),Page URL')}`,
  ],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['a title and empty rows', `Page views, March\n,,\n\n${CLEAN.replace('/é\n', '/é\n,,\n\n')}`],
  ['a repeated header', CLEAN.replace('/é\n', '/é\nsession,time,url\n')],
  ['date and time apart', 'url,date,time,session\n/é,14/03/2026,12:00:00,s\n/b,14/03/2026,12:00:30 pm,s'],
  ['a cell of two lines', CLEAN.replace('url', 'url,note').replace('/é', '/é,"one\n""two"""')],
  ['addresses without a scheme', CLEAN.replaceAll(',/', ',www.example.com/')],
])('reads %s as it reads a clean file', async (_, content) => {
  const { sessions, dropped } = await read(content);
  expect(sessions).toEqual([{ id: 's', views: VIEWS }]);
  expect(dropped.damaged).toBeUndefined();
});

it('loses one row to a stray quote, and none to a comma in a final URL', async () => {
  const { pages, dropped } = await read(
    `${CLEAN}s,"2026-03-14T12:01:00Z,/c\ns,2026-03-14T12:02:00Z,/Paris,_Texas\n`,
  );
  expect(pages).toEqual([['/é', '/b', '/Paris,_Texas']]);
  expect(dropped.damaged).toBe(1);
});

it('warns of rounded ids and of another encoding, which a flag mends', async () => {
  const bytes = Buffer.from(CLEAN.replaceAll('\ns,', '\n1.77349E+15,'), 'latin1');
  expect((await read(bytes)).warnings()).toEqual([
    expect.stringContaining('rounded ids'),
    expect.stringContaining('--encoding'),
  ]);
  expect((await read(bytes, { encoding: 'windows-1252' })).sessions[0].views).toEqual(VIEWS);
});

it('refuses a table none of whose times can be read', async () => {
  await expect(read('session,time,url\ns,yesterday,/a')).rejects.toThrow(
    /line 2, where "yesterday" is not a date/,
  );
});

it('splits whatever a CSV writer writes', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', '"', ',', '\n', 'é') });
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
      expect(splitCells(stringify([cells], { eof: false }), ',')).toEqual(cells);
    }),
    { seed: 1 },
  );
});

describe('exports', () => {
  const [first, second] = [NOON / 1000, NOON / 1000 + 30];
  const NEW_YORK = -4 * 3600;
  const expected = {
    source: 'news.example',
    device: 'mobile',
    views: [{ ...VIEWS[0], title: 'É' }, expect.objectContaining(VIEWS[1])],
  };

  it.each([
    [
      'GA4',
      'u1.99',
      [
        'event_date,event_timestamp,event_name,user_pseudo_id,ga_session_id,page_location,page_referrer,page_title,device.category',
        `20260314,${first}000000,page_view,u1,99,https://example.com/é,https://news.example/,É,mobile`,
        `20260314,${first}000500,scroll,u1,99,https://example.com/é,,É,mobile`,
        `20260314,${second}000000,page_view,u1,99,https://example.com/b,https://example.com/é,B,mobile`,
      ],
    ],
    [
      'Umami',
      'v1',
      [
        'session_id,visit_id,hostname,device,url_path,url_query,referrer_path,referrer_domain,page_title,event_type,event_name,created_at',
        'm1,v1,example.com,mobile,/é,\\N,/,news.example,É,1,,2026-03-14 12:00:00',
        'm1,v1,example.com,mobile,/é,,,,É,2,signup,2026-03-14 12:00:10',
        'm1,v1,example.com,mobile,/b,,/é,,B,1,,2026-03-14 12:00:30',
      ],
    ],
    [
      'Matomo',
      '5',
      [
        `idVisit,visitorId,${times(4, (n) => ['type', 'url', 'pageTitle', 'timestamp'].map((name) => `${name} (actionDetails ${n})`)).join(',')},firstActionTimestamp,referrerUrl,deviceType`,
        `5,ab,action,https://example.com/é,É,${first + NEW_YORK},outlink,https://x.example/,,${first + NEW_YORK},action,https://example.com/b,B,${second + NEW_YORK},,,,,${first},https://news.example/,Smartphone`,
      ],
    ],
  ])('%s', async (_, id, lines) => {
    const { sessions, dropped } = await read(lines, { timeZone: 'Asia/Tokyo' });
    expect(sessions).toEqual([{ id, ...expected, events: [expect.anything()] }]);
    expect(dropped).toEqual({ 'header-or-blank': 1, 'other-event': 1 });
  });

  it("takes Matomo's offset from the site's zone where the visit's start is left out", async () => {
    const lines = [
      'Id Visit,Type (Action Details 0),actionDetails_0_url,timestamp (actionDetails 0),goalName (actionDetails 0)',
      `5,action,/a,${first + 5.75 * 3600},`,
      `6,goal,/b,${first + 5.75 * 3600},Newsletter`,
      '7,,,,',
    ];
    const { sessions, dropped } = await read(lines, { timeZone: 'Asia/Kathmandu' });
    expect(sessions[0].views).toEqual([{ page: '/a', time: NOON }]);
    expect(sessions[1].events).toEqual([{ name: 'Newsletter', page: '/b', time: NOON }]);
    expect(dropped.damaged).toBeUndefined();
  });

  it("puts Umami's addresses together again, and makes no event of its measurements", async () => {
    const { sessions, dropped } = await read([
      'session_id,visit_id,hostname,url_path,url_query,referrer_path,referrer_query,referrer_domain,event_type,event_name,created_at',
      'm,v,example.com,/item#sizes,id=1,/,q=tea,search.example,1,,2026-03-14 12:00:00',
      'm,v,example.com,/item,id=1,,,,5,,2026-03-14 12:00:05',
      'm,v,example.com,/app#/cart?step=2,id=2,/item,id=1,example.com,1,,2026-03-14 12:00:30',
    ]);
    expect(sessions).toEqual([
      {
        id: 'v',
        source: 'search.example',
        views: [
          { page: '/item?id=1', time: NOON },
          { page: '/app?id=2#/cart', from: '/item?id=1', time: NOON + 30_000 },
        ],
      },
    ]);
    expect(dropped['unnamed-event']).toBe(1);
  });

  it("counts GA4's rows without consent apart, and takes no user's first source for a visit's", async () => {
    const { sessions, dropped, warnings } = await read([
      'event_timestamp,user_pseudo_id,ga_session_id,page_location,traffic_source.source',
      `${first}000000,u1,99,https://example.com/a,long-ago.example`,
      ...times(9, (index) => `${first}00000${index},,${index % 2 ? 99 : ''},https://example.com/b,`),
    ]);
    expect(sessions).toEqual([{ id: 'u1.99', views: [{ page: '/a', time: NOON }] }]);
    expect(dropped).toEqual({ 'header-or-blank': 1, 'no-visitor-id': 9 });
    expect(warnings()).toEqual([expect.stringMatching(/^9 rows without .* consent/)]);
  });

  it('cuts a visitor into sessions, and takes other names from flags', async () => {
    const lines = [
      'Kunde,time,Ziel',
      'k,2026-03-14 12:00,/a',
      'k,2026-03-14 13:00,/c',
      'k,2026-03-14 12:10,/b',
    ];
    expect((await read(lines, { columns: { visitor: 'kunde', url: 'Ziel' } })).pages).toEqual([
      ['/a', '/b'],
      ['/c'],
    ]);
    await expect(read(lines, { columns: { visitor: 'Kunde' } })).rejects.toThrow(
      /no url column.*--column url=NAME/,
    );
  });
});

describe('times', () => {
  it.each([
    '2026-03-14 12:00:00.000 UTC',
    '2026-03-14T17:30:00+05:30',
    '2026/03/14 13:00+01',
    '14.3.26 12:00',
    '3/14/2026 12:00:00 PM',
    'Mar 14th, 2026 at 12:00 p.m.',
    '14 de marzo de 2026, 12:00',
    'Sat, 14 Mar 2026 12:00:00 GMT',
    'Sat Mar 14 12:00:00 2026',
    'Sat Mar 14 2026 13:00:00 GMT+0100 (Central European Standard Time)',
    '20260314T120000Z',
    '202603141200',
    '46095,5',
    `${NOON / 1000}`,
    `${NOON}`,
    `${NOON}000`,
    NOON.toLocaleString('de'),
  ])('%s', (text) => expect(new TimeReader().read(text)).toBe(NOON));

  it.each([
    '',
    'Total',
    '2026-02-30 12:00',
    '12:00',
    '2026-03-14 12:00 EST',
    '1.77349E+15',
    '2026-03-14 25:00',
  ])('"%s" is none', (text) => expect(new TimeReader().read(text)).toBeNaN());

  it('agree with Intl in a zone whose clocks change', () => {
    const reader = new TimeReader('Europe/Madrid');
    const spelling = new Intl.DateTimeFormat('sv', {
      timeZone: 'Europe/Madrid',
      dateStyle: 'short',
      timeStyle: 'medium',
    });
    for (let time = Date.UTC(2026, 2, 28); time < Date.UTC(2026, 2, 30); time += 617_000) {
      expect(reader.read(spelling.format(time))).toBe(time);
    }
  });

  it('take the order of day and month from a later row or a flag, and never guess it', async () => {
    const lines = ['session,time,url', 's,02/03/2026 12:00,/a', 's,03/03/2026 12:00,/b'];
    const firstTime = async (content, options = {}) =>
      (await read(content, options)).sessions[0].views[0].time;
    await expect(read(lines)).rejects.toThrow(/"02\/03\/2026 12:00" on line 2 .* ambiguous.*--date-order/);
    expect(await firstTime([...lines, 's,13/03/2026 12:00,/c'])).toBe(Date.UTC(2026, 2, 2, 12));
    expect(await firstTime(lines, { dateOrder: 'mdy' })).toBe(Date.UTC(2026, 1, 3, 12));
  });
});

describe('a pages file', () => {
  const pagesFrom = (lines) => readPages(writeFiles(lines)[0], DEFAULT_PAGE_RULES);

  it('names pages and links as views are named, and leaves out links to other sites', async () => {
    const links = ['/caf%C3%A9/', 'b', 'https://other.example/x', 'mailto:a@example.com'];
    expect(
      await pagesFrom([
        JSON.stringify({ url: '/docs/a', title: 'A', text: 'words', links }),
        '',
        '{"URL":"https://example.com/b/","isShell":true}',
      ]),
    ).toEqual([
      { url: '/docs/a', title: 'A', text: 'words', links: ['/café', '/docs/b'] },
      { url: '/b', title: '', text: '', isShell: true },
    ]);
  });

  it('says which line is wrong', async () => {
    await expect(pagesFrom(['{"url":"/a"}', '{"title":"B"}'])).rejects.toThrow(/Line 2 .* has no "url"/);
  });
});
