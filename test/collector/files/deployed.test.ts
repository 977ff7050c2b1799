import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../helpers/cli.js';
import { BROWSER, line, NOON, read, readFilesAt, recorded, times } from './support.js';

const PAGES = ['/', '/tea', '/cart'];
const FOUR_VISITS = Array.from({ length: 4 }, () => PAGES);
/** `write` gets what `line` takes, and the view's number. */
const visits = (write = line) =>
  times(12, (index) => write(index * 10, PAGES[index >> 2], { ip: `203.0.113.${index % 4}` }, index));
const asJson = (seconds, path, { ip }) => ({ time: NOON + seconds * 1000, ip, path, user_agent: BROWSER });

// Traefik 3.7, Caddy 2.11, HAProxy 2.6, Apache 2.4, lighttpd 1.4 and nginx 1.22 wrote these, some through rsyslog 8.
it.each([
  'traefik',
  'traefik-json',
  'caddy',
  'haproxy-rsyslog',
  'apache-host-in-the-middle',
  'lighttpd',
  'nginx-upstream',
  'nginx-rsyslog',
  'nginx-rfc5424',
])('reads two visits as %s logged them', async (name) => {
  const { pages, dropped, warnings } = await readFilesAt([recorded(name)]);
  expect(pages).toEqual([
    ['/', '/tea'],
    ['/', '/tea'],
  ]);
  expect([dropped, warnings()]).toEqual([{ asset: 2 }, []]);
});

describe.each([
  ['Docker Compose', (text, at) => `web-${at % 11}${' '.repeat(1 + (at % 2))}| ${text}`],
  ['Compose with colours and times', (text) => `\u001b[36mweb_1  | \u001b[0m2026-03-14T12:00:00.1Z ${text}`],
  ['a Kubernetes node', (text) => `2026-03-14T12:00:00.000000001Z stdout F ${text}`],
  ['kubectl', (text) => `[pod/web-7d9c/nginx] ${text}`],
  ['journalctl', (text) => `Mar 14 12:00:00 box.example.com web[812]: ${text}`],
  ["journalctl's JSON", (text) => JSON.stringify({ _CMDLINE: 'nginx: worker process', MESSAGE: text })],
  [
    "Docker's JSON",
    (text) => JSON.stringify({ log: `${text}\n`, stream: 'stdout', time: '2026-03-14T12:00:00Z' }),
  ],
  ['one wrapper in another', (text) => JSON.stringify({ jsonPayload: { message: `nginx.1 | ${text}` } })],
])('inside the lines of %s', (_, wrap) => {
  it.each([
    ['Combined', visits(), {}],
    ['JSON', visits((...view) => JSON.stringify({ ...asJson(...view), method: 'GET' })), {}],
    ['a given format', visits(), { logFormat: '%h %l %u %t "%r" %>s %b "%{Referer}i" "%{User-Agent}i"' }],
    [
      'W3C',
      [
        '#Fields: time c-ip cs-method cs-uri-stem',
        ...visits((seconds, path, { ip }) => `${NOON + seconds * 1000} ${ip} GET ${path}`),
      ],
      {},
    ],
  ])('%s is read', async (_, lines, options) => {
    const { pages, warnings } = await read(['Server is ready to start', ...lines].map(wrap), options);
    expect([pages, warnings()]).toEqual([FOUR_VISITS, []]);
  });
});

it("passes over other services' messages, and counts once what two services logged", async () => {
  const { pages, dropped } = await read([
    ...times(200, () => 'db-1     | LOG:  checkpoint starting: time'),
    ...visits().flatMap((text) => [`proxy-1  | ${text}`, `web-1    | ${text}`]),
    `web-1    | ${line(0, '/cut').slice(0, 90)}`,
  ]);
  expect(pages).toEqual(FOUR_VISITS);
  expect(dropped).toEqual({ 'not-a-request': 200, 'in-another-file': 12, damaged: 1 });
});

it.each([
  ['Kubernetes', (piece, isLast) => `2026-03-14T12:00:00Z stdout ${isLast ? 'F' : 'P'} ${piece}`],
  ['Docker', (piece, isLast) => JSON.stringify({ log: isLast ? `${piece}\n` : piece, stream: 'stdout' })],
])('joins the pieces into which %s cuts a long line', async (_, wrap) => {
  const lines = visits((...view) =>
    JSON.stringify({ cookie: 'x'.repeat(view[3] * 3500), ...asJson(...view) }),
  );
  const pieces = lines.flatMap((text) =>
    text.match(/.{1,16384}/g).map((piece, at, all) => wrap(piece, at === all.length - 1)),
  );
  expect((await read(pieces)).pages).toEqual(FOUR_VISITS);
});

it('reads past the zero bytes that rotation or a crash left', async () => {
  const [first, ...rest] = visits();
  const log = Buffer.concat([
    Buffer.alloc(40 << 20),
    Buffer.from(`${first}\n${'\0'.repeat(2 << 20)}${rest.join('\n')}`),
  ]);
  for (const content of [log, gzipSync(log, { level: 1 })])
    expect((await read(content)).pages).toEqual(FOUR_VISITS);
});

describe('a file that another program must open', () => {
  const ZSTD = Buffer.from('28b52ffd0458', 'hex');

  it.each([
    [ZSTD, /a zstd file.*zstd -dc \S+file-0 \| trailcast import -/],
    [Buffer.from('BZh91AY&SY'), /a bzip2 file.*bzip2 -dc/],
    [Buffer.from('fd377a585a000004', 'hex'), /an xz file.*xz -dc/],
    [gzipSync(`${'access.log'.padEnd(257, '\0')}ustar\0${line(0, '/')}`), /a tar archive.*tar -xOf/],
  ])('is named, with the command', async (bytes, message) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });

  it('is named in a folder too, and an odd name stays out of the command', async () => {
    const folder = join(scratchFolder(), 'logs');
    mkdirSync(folder);
    writeFileSync(join(folder, 'access.log'), visits().join('\n'));
    writeFileSync(join(folder, 'old;rm.zst'), ZSTD);
    const { pages, warnings } = await readFilesAt([folder]);
    expect(pages).toEqual(FOUR_VISITS);
    expect(warnings()).toEqual([
      expect.stringMatching(/^Passed over: old;rm.zst is a zstd file.*-dc FILE \|/),
    ]);
  });
});

describe('the visitor', () => {
  const edge = (at) => `198.51.100.${at}`;
  /** Each gets the visitor's address and the view's number, and gives the peer and the fields that follow. */
  const SETUPS = [
    ['is not an upstream server', (ip, at) => [ip, `172.19.0.${at % 6}:80`]],
    ['is not a public one', (ip, at) => [ip, `198.51.100.${at % 2}:8080`]],
    ["is not the server's own address", (ip) => [ip, '198.51.100.1']],
    ["is not a desk behind an office's proxy", (ip, at) => [ip, at % 3 ? '-' : `192.168.0.${at}`]],
    ['is behind a load balancer', (ip) => ['10.0.0.1', '10.0.1.5:3000', `${ip},10.0.0.9`]],
    ['is behind a load balancer that adds ports', (ip, at) => ['10.0.0.1', `${ip}:${50_000 + at}`]],
    ['is behind a CDN', (ip, at) => [edge(at), '10.0.1.5', ip]],
  ];

  describe.each([
    ['Combined', (seconds, path, [ip, ...rest]) => `${line(seconds, path, { ip })} "${rest.join('" "')}"`],
    ['JSON', (seconds, path, [ip, a, b]) => JSON.stringify({ ...asJson(seconds, path, { ip }), a, b })],
    ['W3C', (seconds, path, [ip, a, b = '-']) => `${NOON + seconds * 1000} ${path} ${ip} ${a} ${b}`],
  ])('in %s', (format, write) => {
    it.each(SETUPS)('%s', async (_, addressesOf) => {
      const lines = visits((seconds, path, { ip }, at) => write(seconds, path, addressesOf(ip, at)));
      const head = format === 'W3C' ? ['#Fields: time cs-uri-stem c-ip x-a x-b'] : [];
      expect((await read([...head, ...lines])).pages).toEqual(FOUR_VISITS);
    });
  });

  it('is not one of the CDN addresses that browsers share, wherever those stand', async () => {
    const lines = visits((seconds, path, { ip }, at) =>
      line(seconds, path, { ip: `${edge(at % 3)} ${ip}`, agent: `${BROWSER}.${at % 4}` }),
    );
    expect((await read(lines)).pages).toEqual(FOUR_VISITS);
  });

  it.each(['CF-Connecting-IP', 'cs(True-Client-IP)', 'http_fastly_client_ip'])(
    'is in %s before X-Forwarded-For, which anyone can send',
    async (header) => {
      const lines = visits(
        (seconds, path, { ip }, at) => `${NOON + seconds * 1000} ${path} ${edge(at)} 192.0.2.${at} ${ip}`,
      );
      expect(
        (await read([`#Fields: time cs-uri-stem c-ip X-Forwarded-For ${header}`, ...lines])).pages,
      ).toEqual(FOUR_VISITS);
    },
  );
});

it('takes a missing user agent for a robot only where the log has any', async () => {
  const withAgents = (agentAt) =>
    visits((seconds, path, client, at) => line(seconds, path, { ...client, agent: agentAt(at) }));
  expect((await read(withAgents(() => '-'))).pages).toEqual(FOUR_VISITS);
  expect((await read(withAgents((at) => (at % 4 ? BROWSER : '-')))).dropped).toEqual({ 'no-user-agent': 3 });
  const blank = visits((...view) =>
    JSON.stringify({ ...asJson(...view), user_agent: '', status: '', method: '-' }),
  );
  expect((await read(blank)).pages).toEqual(FOUR_VISITS);
});
