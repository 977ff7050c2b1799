import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isRedacted, toPage, toUrl } from '../../contract/page/index.js';
import { matchesPattern, patternFinder, splitPatterns } from '../../contract/page/patterns.js';
import { seededRandom } from '../../support/random.js';

const site = { origins: ['https://www.example.com', 'https://shop.example.com'], keepParameters: [] };

describe('toPage', () => {
  test.each([
    '/a',
    '/a/',
    '/a/index.html',
    '/a/index.php?sort=up',
    '/a?utm_source=x&fbclid=y',
    '/a;jsessionid=1',
    '/(S(lit3py55t21z5v55vlm25s55))/a',
    '/a#section',
    '/a/#/',
    '/x/../a//',
    '/%61',
    'http://example.com/a',
    'https://WWW.example.com:443/a',
  ])('spells %s as /a', (url) => expect(toPage(url, site)).toBe('/a'));

  test.each([
    ['/index.php?id=5', '/index.php?id=5'],
    ['/index.php?utm_source=x&page=news&id=6', '/index.php?id=6&page=news'],
    ['/?p=12', '/?p=12'],
    ['/a?id=', '/a'],
    ['/wiki?title=Caf%C3%A9+%26+bar', '/wiki?title=Café %26 bar'],
    ['/default.asp', '/default.asp'],
    ['/caf%C3%A9', '/café'],
    ['/caf%c3%a9', '/café'],
    ['/cafe\u0301', '/café'],
    ['/%D8%AF%D8%B1%D8%A8%D8%A7%D8%B1%D9%87%E2%80%8C%D9%85%D8%A7', '/درباره\u200cما'],
    ['/%E0%A4%A', '/%E0%A4%A'],
    ['/caf%C3%A9/%E0%A4%A', '/café/%E0%A4%A'],
    ['/100%25', '/100%'],
    ['/AC%2fDC', '/AC%2FDC'],
    ['/a%0Ab%E2%80%AE', '/a%0Ab%E2%80%AE'],
    ['/Alice%27s_%28novel%29%2C_1865', "/Alice's_(novel),_1865"],
    ['/#/cart?sort=up', '/#/cart'],
    ['/app/#!/item?id=4', '/app#!/item?id=4'],
    ['https://shop.example.com/', '//shop.example.com/'],
    ['https://shop.example.com/cart/', '//shop.example.com/cart'],
  ])('spells %s as %s', (url, page) => expect(toPage(url, site)).toBe(page));

  test.each([
    'https://example.org/a',
    '//example.org/a',
    'https://example.com:8443/',
    'javascript:alert(1)',
    'http://',
    `/${'long/'.repeat(300)}`,
  ])('knows no page for address %#', (url) => expect(toPage(url, site)).toBeUndefined());

  test('takes every host as the site where no origin is known', () => {
    const pages = ['https://any.example/a', '//a//b', '//shop.example.com/cart'].map((url) => toPage(url));
    expect(pages).toEqual(['/a', '/a/b', '//shop.example.com/cart']);
  });

  test("keeps a site's own parameters, everywhere or on one path", () => {
    const rules = { origins: [], keepParameters: ['lang', '/Plant.aspx?ix'] };
    expect(toPage('/Plant.aspx?p=25&IX=9&lang=es', rules)).toBe('/Plant.aspx?IX=9&lang=es');
    expect(toPage('/other?p=25&ix=9&lang=es', rules)).toBe('/other?lang=es&p=25');
  });

  test('is idempotent, and round-trips through toUrl', () => {
    const piece = fc.constantFrom(
      ...String.raw`/ / // . .. %2e % %25 %2F %3F %23 %3B 41 %C3%A9 %E0%A4 %20 %09 é ́ ; ; \ ? ?id= &p= & = + # #/ #!/ index.html ;jsessionid=1 a Z 7 @ %40 b.co /reset/ abc123 : ' " | ^ ⁠`.split(
        ' ',
      ),
      ' ',
      '0123456789abcdef',
    );
    const url = fc.tuple(fc.constantFrom(...site.origins), fc.array(piece, { maxLength: 12, size: 'max' }));
    fc.assert(
      fc.property(url, ([origin, pieces]) => {
        const page = toPage(`${origin}/${pieces.join('')}`, site);
        expect(page).toMatch(/^\//);
        expect(toPage(page, site)).toBe(page);
        expect(toPage(toUrl(page, site), site)).toBe(page);
      }),
      { seed: 1, numRuns: 10_000 },
    );
  });
});

describe('secrets', () => {
  test.each([
    ['/users/ann.lee+x@mail.example.org/orders', '/users/:email/orders'],
    ['/users/ann%40example.org', '/users/:email'],
    ['/users/ann%2540example.org', '/users/:email'],
    ['/page?id=ann%40example.org&email=bob@example.org', '/page?id=:email'],
    ['/unsubscribe/abc123', '/unsubscribe/:token'],
    ['/forgot-password/Ab3dE9xQ', '/forgot-password/:token'],
    ['/recover/Ab3dE9xQ12', '/recover/:token'],
    ['/login/otp/483920', '/login/otp/:token'],
    ['/resetpassword/4839', '/resetpassword/:token'],
    ['/reset?id=Ab3dE9xQ', '/reset?id=:token'],
    ['/unsubscribe?id=abc123', '/unsubscribe?id=:token'],
    ['/unsubscribe.php?id=abc123', '/unsubscribe.php?id=:token'],
    ['/index.php?id=abc123&route=account/reset', '/index.php?id=:token&route=account/reset'],
    ['/abmelden/abc123', '/abmelden/:token'],
    ['/login/483920', '/login/:token'],
    ['/s/Ab3dE9xQ', '/s/:token'],
    ['/pay/cs_live_a1B2c3D4e5F6g7H8i9J0', '/pay/:token'],
    ['/account/reset-password/MQ/c4x9k2-77ab', '/account/reset-password/MQ/:token'],
    ['/share/3f2504e0-4f89-11d3-9a0c-0305e82c3301', '/share/:token'],
    ['/d/9e107d9d372bb6826bd81d3542a419d6/edit', '/d/:token/edit'],
    ['/#/in/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl', '/#/in/:token'],
  ])('%s is stored as %s', (url, page) => {
    expect(toPage(url, site)).toBe(page);
    expect(isRedacted(page)).toBe(true);
  });

  test.each([
    '/2005_Hertfordshire_Oil_Storage_Terminal_fire',
    '/samsung-qe55q80b-55-inch-4k-hdr10-tv-2022',
    '/docs/XMLHttpRequestEventTarget',
    '/api/WebGL2RenderingContextBase',
    '/Donaudampfschifffahrtsgesellschaft2024',
    '/blog/why-we-moved-3f2a9c1b7d4e',
    '/products/3f2504e0-4f89-11d3-9a0c-0305e82c3301',
    '/help/reset/how-to-do-it',
    '/@ann/logo@2x.png',
    '/wiki/GlaxoSmithKline',
    '/blog/how-to-reset-a-password/2024',
    '/password-managers/1password',
    '/index.php?id=483920',
  ])('%s is none', (url) => expect(toPage(url, site)).toBe(url));

  const LOWER = 'abcdefghijklmnopqrstuvwxyz0123456789';
  test.each([
    ['hex', LOWER.slice(0, 6) + LOWER.slice(26), 32, 1],
    ['base 36', LOWER, 20, 0.998],
    ['base 36', LOWER, 32, 0.999],
    ['base 64', `${LOWER}${LOWER.slice(0, 26).toUpperCase()}-_`, 22, 0.998],
    ['base 64', `${LOWER}${LOWER.slice(0, 26).toUpperCase()}-_`, 43, 0.999],
  ])('random %s tokens are recognised with no word to announce them', (_, alphabet, length, share) => {
    const random = seededRandom(length);
    const token = () =>
      Array.from({ length }, () => alphabet[Math.floor(random() * alphabet.length)]).join('');
    const hidden = Array.from({ length: 2000 }, () => toPage(`/x/${token()}`)).filter(isRedacted);
    expect(hidden.length / 2000).toBeGreaterThanOrEqual(share);
  });
});

test('patterns and listed parameters hold for any letter case of a page that Windows serves', () => {
  expect(['/ADMIN/Users.aspx', '/ADMIN/Users'].map((page) => matchesPattern(page, ['/admin/*']))).toEqual([
    true,
    false,
  ]);
  expect(patternFinder(['/a', '/thanks.aspx'])('/Thanks.aspx')).toBe(1);
  expect(toPage('/plant.aspx?ix=9', { origins: [], keepParameters: ['/Plant.aspx?ix'] })).toBe(
    '/plant.aspx?ix=9',
  );
});

test('matchesPattern', () => {
  const pages = [
    '/admin',
    '/admin/a/b',
    '/administration',
    '/a/edit?id=4',
    '//shop.example.com/admin/x',
    '/café',
  ];
  expect(pages.filter((page) => !matchesPattern(page, ['/admin/*', '/*/edit', '/caf%C3%A9/']))).toEqual([
    '/administration',
  ]);
});

test.each([
  ['/private/index.html', ['/private/', '/private', '/private/index.html?x=1'], ['/private/a', '/privateer']],
  ['/admin/*, /preview', ['/admin/a', '/preview/', '/preview#top'], ['/', '/previews']],
  [
    '/#/admin/*',
    ['/#/admin', '/#!/admin/users?x=1', '/?lang=en#/admin/a', '/index.html#/admin/a'],
    ['/', '/#/shop', '/admin/a'],
  ],
  [
    '/index.php?route=account*',
    ['/index.php?lang=en&route=account/login', '/?route=account'],
    ['/index.php', '/index.php?route=cart', '/a?route=account'],
  ],
  ['/*?preview=*', ['/a/b?preview=1', '/?x=1&preview=true'], ['/preview=1', '/a?nopreview=1']],
  ['/my page, /a,b,', ['/my%20page', '/a,b'], ['/my', '/a', '/']],
  ['/100%', ['/100%'], ['/100']],
  ['', [], ['/', '/a']],
])('the patterns "%s" mean the same for an address and for its page', (list, inside, outside) => {
  const matches = (address) => matchesPattern(address, splitPatterns(list));
  expect([...inside, ...outside].filter((path) => matches(`https://example.com${path}`))).toEqual(inside);
  const rules = { ...site, keepParameters: ['preview'] };
  expect([...inside, ...outside].filter((path) => matches(toPage(path, rules)))).toEqual(inside);
});

test('a pattern agrees with a plain regular expression', () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(text('ab*'), text('ab'), (pattern, path) => {
      const plain = new RegExp(`^${pattern.replaceAll('*', '.*')}/?$`);
      expect(matchesPattern(`/${path}`, [`/${pattern}`])).toBe(plain.test(path));
    }),
    { seed: 4, numRuns: 2000 },
  );
});
