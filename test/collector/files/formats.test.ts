import { describe, expect, it } from 'vitest';
import { BROWSER, line, NOON, read } from './support.js';

const REFERRER = 'https://search.example/';
const CLF = '[14/Mar/2026:13:00:00 +0100] "GET /shop?id=7 HTTP/1.1" 200 512';
const COMBINED = `${CLF} "${REFERRER}" "${BROWSER}"`;
const PLUSSED = BROWSER.replaceAll(' ', '+');
const ELB = `2026-03-14T12:00:00.000000Z lb 192.0.2.1:4711 10.0.0.1:80 0.001 0.002 0.000 200 200 0 57 "GET https://example.com:443/shop?id=7 HTTP/1.1" "${BROWSER}" ECDHE TLSv1.2`;
const HAPROXY =
  'Mar 14 12:00:00 lb haproxy[12]: 192.0.2.1:4711 [14/Mar/2026:12:00:00.000] web~ app/a 0/0/0/7/7 200 512 - - ---- 1/1/0/1/0 0/0';

const GOOGLE = {
  httpRequest: {
    requestMethod: 'get',
    requestUrl: 'https://example.com/shop?id=7',
    status: 200,
    userAgent: BROWSER,
    remoteIp: '192.0.2.1',
    serverIp: '10.0.0.2',
    referer: REFERRER,
  },
  jsonPayload: { statusDetails: 'response_sent_by_backend' },
  timestamp: '2026-03-14T12:00:00.000123Z',
  receiveTimestamp: '2026-03-14T12:00:09Z',
};

const bare = { id: expect.any(String), views: [{ page: '/shop?id=7', time: NOON }] };
const withAgent = { ...bare, device: 'desktop', browser: 'Firefox', system: 'Linux' };
const whole = { ...withAgent, source: 'search.example' };

describe('recognised without flags', () => {
  it.each([
    ['Common', [`192.0.2.1 - - ${CLF}`], bare],
    ['Common with a user whose name has a space', [`192.0.2.1 - Ann Lee ${CLF}`], bare],
    ['Common with a virtual host', [`example.com 192.0.2.1 - - ${CLF}`], bare],
    ['Combined', [`192.0.2.1 - ann ${COMBINED}`], whole],
    ['Combined with a host and port', [`example.com:443 192.0.2.1 - - ${COMBINED}`], whole],
    ['Combined with more fields', [`192.0.2.1 - - ${COMBINED} "-" rt=0.004 "x y"`], whole],
    [
      'Combined with a host after the size',
      [`192.0.2.1 - - ${CLF} example.com "${REFERRER}" "${BROWSER}" "-"`],
      whole,
    ],
    [
      'Combined with a duration before the referrer',
      [`192.0.2.1 - - ${CLF} 0.004 "${REFERRER}" "${BROWSER}"`],
      whole,
    ],
    [
      'Combined with a quoted field before the referrer',
      [`192.0.2.1 - - ${CLF} "example.com" "${REFERRER}" "${BROWSER}"`],
      whole,
    ],
    [
      'Combined with a field before the user agent',
      [`192.0.2.1 - - ${CLF} "${REFERRER}" "-" "${BROWSER}"`],
      whole,
    ],
    [
      'Combined with fields around the request',
      [`192.0.2.1 - - ${COMBINED.replace('] ', ']  "example.com" ').replace('" 200', '" TLSv1.3 200')}`],
      whole,
    ],
    ['Combined with a hash for the client', [`a1b2c3 - - ${COMBINED}`], whole],
    [
      'IIS',
      [
        '#Software: Microsoft Internet Information Services 10.0',
        '#Fields: date time cs-method cs-uri-stem cs-uri-query c-ip cs(User-Agent) cs(Cookie) cs(Referer) sc-status',
        `2026-03-14 12:00:00 GET /shop id=7 192.0.2.1 ${PLUSSED} "a=1; b=2" ${REFERRER} 200`,
      ],
      whole,
    ],
    [
      'CloudFront',
      [
        '#Fields: date time x-edge-location c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) cs-uri-query x-host-header',
        `2026-03-14\t12:00:00\tMAD1\t192.0.2.1\tGET\td1.cloudfront.net\t/shop\t200\t${REFERRER}\t${BROWSER.replaceAll(' ', '%2520')}\tid=7\texample.com`,
      ],
      whole,
    ],
    [
      "CloudFront's JSON",
      [
        JSON.stringify({
          date: '2026-03-14',
          time: '12:00:00',
          'x-edge-location': 'MAD1',
          'c-ip': '192.0.2.1',
          'cs-uri-stem': '/shop',
          'cs-uri-query': 'id=7',
          'cs(Referer)': REFERRER,
          'cs(User-Agent)': BROWSER.replaceAll(' ', '%20'),
        }),
      ],
      whole,
    ],
    ['Google Cloud', [JSON.stringify(GOOGLE)], whole],
    ['Google Cloud, laid out for reading', JSON.stringify([GOOGLE], null, 2).split('\n'), whole],
    ['ELB', [ELB], withAgent],
    ['ALB', [`h2 ${ELB} arn:x "Root=1" "example.com" "-" 0`], withAgent],
    ['HAProxy', [`${HAPROXY} "GET /shop?id=7 HTTP/1.1"`], bare],
    [
      'HAProxy with captured headers',
      [`${HAPROXY} {example.com|${REFERRER}|${BROWSER}} "GET https://example.com/shop?id=7 HTTP/2.0"`],
      whole,
    ],
    [
      'nginx JSON',
      [
        JSON.stringify({
          time_local: '14/Mar/2026:12:00:00 +0000',
          remote_addr: '192.0.2.1',
          request: 'GET /shop?id=7 HTTP/1.1',
          status: '200',
          http_referer: REFERRER,
          http_user_agent: BROWSER,
        }),
      ],
      whole,
    ],
    [
      'Caddy',
      [
        JSON.stringify({
          ts: NOON / 1000,
          request: {
            client_ip: '192.0.2.1',
            method: 'GET',
            host: 'example.com',
            uri: '/shop?id=7',
            headers: { Referer: [REFERRER], 'User-Agent': [BROWSER] },
          },
          status: 200,
          resp_headers: { 'Content-Type': ['text/html'] },
        }),
      ],
      whole,
    ],
    [
      'Traefik',
      [
        JSON.stringify({
          ClientHost: '192.0.2.1',
          DownstreamStatus: 200,
          RequestHost: 'example.com',
          RequestMethod: 'GET',
          RequestPath: '/shop?id=7',
          StartUTC: '2026-03-14T12:00:00.000000123Z',
          request_Referer: REFERRER,
          'request_User-Agent': BROWSER,
          time: '2026-03-14T13:00:09',
        }),
      ],
      whole,
    ],
  ])('%s', async (_, lines, session) => {
    const timeZone = lines[0].includes('haproxy') ? 'UTC' : 'Asia/Tokyo';
    expect((await read(lines, { timeZone })).sessions).toEqual([session]);
  });
});

describe('a format string', () => {
  it.each([
    [
      '%t|%a|%m|%U%q|%>s|"%{Referer}i"|"%{User-Agent}i"',
      `[14/Mar/2026:12:00:00 +0000]|192.0.2.1|GET|/shop?id=7|200|"${REFERRER}"|"${BROWSER}"`,
    ],
    [
      'LogFormat "%{%Y-%m-%d %H:%M:%S}t %h %r %>s %{Referer}i %{User-Agent}i" mine',
      `2026-03-14 12:00:00 192.0.2.1 GET /shop?id=7 HTTP/1.1 200 ${REFERRER} ${BROWSER}`,
    ],
    [
      `log_format mine '$time_local $http_x_forwarded_for $status '\n  '$uri$is_args$args "$http_referer" "$http_user_agent"';`,
      `14/Mar/2026:12:00:00 +0000 192.0.2.1, 10.0.0.1 200 /shop?id=7 "${REFERRER}" "${BROWSER}"`,
    ],
  ])('%s', async (logFormat, text) => {
    expect((await read([text], { logFormat })).sessions).toEqual([whole]);
  });

  it('is refused where it lacks a field or does not fit', async () => {
    await expect(read([line(0, '/')], { logFormat: '%h "%r"' })).rejects.toThrow('lacks the time');
    await expect(read([line(0, '/')], { logFormat: '%t|%h|%r' })).rejects.toThrow('does not fit');
  });
});

it('reads one address and two, IPv6 and escaped quotes', async () => {
  const { pages, dropped } = await read([
    line(0, '/a'),
    line(10, '/b', { ip: '192.0.2.1, 10.0.0.1' }),
    line(20, '/c', { ip: '192.0.2.1 10.0.0.2' }),
    `${line(30, '/d', { ip: '10.0.0.3' })} "192.0.2.1, 10.0.0.9"`,
    line(40, '/e', { ip: '2001:db8::1', agent: `${BROWSER} \\"x\\"` }),
    line(50, '/say-\\"hi\\"/caf\\xc3\\xa9', { ip: '2001:db8::1', agent: `${BROWSER} \\"x\\"` }),
    line(60, '/f', { ip: '::1' }),
  ]);
  expect(pages).toEqual([['/a', '/b', '/c', '/d'], ['/e', '/say-"hi"/café'], ['/f']]);
  expect(dropped).toEqual({});
});

it('follows #Fields as they change, and reads lines spliced in under the wrong ones', async () => {
  const { pages, dropped } = await read([
    '#Fields: date time c-ip cs-uri-stem sc-status',
    '2026-03-14 12:00:00 192.0.2.1 /a 200',
    '2026-03-14 12:00:10 GET /b 192.0.2.1 200',
    '#Fields: date time cs-method cs-uri-stem c-ip sc-status',
    '2026-03-14 12:00:20 GET /c 192.0.2.1 200',
    '#Fields: date time cs-uri-stem c-ip sc-status',
    '2026-03-14 12:00:30 /d 192.0.2.1 200',
    '2026-03-14 12:00:40 /e',
  ]);
  expect(pages).toEqual([['/a', '/b', '/c', '/d']]);
  expect(dropped).toEqual({ 'header-or-blank': 3, damaged: 1 });
});

it("reads HAProxy's clock in the given zone, and IIS's always in UTC", async () => {
  const options = { timeZone: 'America/Santiago' };
  const haproxy = await read([`${HAPROXY} "GET / HTTP/1.1"`], options);
  const iis = await read(['#Fields: date time c-ip cs-uri-stem', '2026-03-14 12:00:00 192.0.2.1 /'], options);
  expect([haproxy, iis].map(({ sessions }) => sessions[0].views[0].time - NOON)).toEqual([3 * 3_600_000, 0]);
});

it('skips and counts damaged lines, and quotes the first only to the terminal', async () => {
  const result = await read([
    line(0, '/a'),
    line(5, '/cut').slice(0, 90),
    line(9, '/b'),
    'nonsense',
    line(20, '/c'),
  ]);
  expect(result.pages).toEqual([['/a', '/b', '/c']]);
  expect(result.dropped).toEqual({ damaged: 2 });
  expect(result.warnings()).toEqual([
    expect.stringMatching(/^2 damaged .* line 2 of .*192\.0\.2\.1 .*\/cut/),
  ]);
  expect(result.intake().warnings).toEqual(['2 damaged lines were skipped, first line 2 of file-0.']);
});

it('refuses an unknown format, with its first line and the known ones', async () => {
  await expect(read(['', 'Dear \u001b[31mdiary', 'today'])).rejects.toThrow(
    /first line is "Dear \?\[31mdiary".*Combined.*HAProxy.*CSV/,
  );
});
