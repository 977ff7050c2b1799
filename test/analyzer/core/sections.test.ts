import { trafficOf } from '#dist/analyzer/core/traffic/build.js';
import { describeSections, findSections } from '#dist/analyzer/core/traffic/sections.js';
import { describe, expect, test } from 'vitest';
import { matchesPattern, patternFinder } from '../../../contract/page/patterns.js';
import { indices } from '../../../support/arrays.js';
import { seededRandom } from '../../../support/random.js';
import { sessionsOver } from '../../helpers/sessions.js';

const letters = (number) => `${number}`.replace(/\d/g, (digit) => 'abcdefghij'[digit]);
/** Visits of one page each. In the pattern, `N` is a number and `W` a word. */
const spread = (pattern, pages, visits = 1) =>
  indices(pages * visits).map((index) => [
    pattern.replace('N', index % pages).replace('W', `name${letters(index % pages)}`),
  ]);
const each = (pages, visits) => pages.split(' ').flatMap((page) => spread(page, 1, visits));
const trafficOver = (...visits) => trafficOf(sessionsOver(visits.flat()));
const found = (...visits) =>
  describeSections(trafficOver(...visits), []).map(
    ({ name, isFolded }) => name + (isFolded ? ' folded' : ''),
  );

describe('sections that are found', () => {
  test("a shop's products, though they are nearly all of its pages", () => {
    expect(
      found(spread('/products/N', 3000), spread('/help/W', 5, 20), each('/ /cart /checkout', 100)),
    ).toEqual(['/products/* folded', '/help/*']);
  });

  test('lie below a prefix that holds nearly everything', () => {
    expect(
      found(
        spread('/en/shop/products/W', 300),
        spread('/en/shop/brands/W', 6, 20),
        each('/ /en/shop/cart /en/about', 30),
      ),
    ).toEqual(['/en/shop/products/* folded', '/en/shop/brands/*']);
  });

  test('lie within each language', () => {
    expect(
      found(spread('/en/blog/W', 90), spread('/de/blog/W', 80), each('/en /de /en/about /de/kontakt', 40)),
    ).toEqual(['/en/blog/* folded', '/de/blog/* folded']);
  });

  test('do not fold a cart away with the products beside it', () => {
    expect(
      found(spread('/shop/item/N', 400), each('/shop/cart /shop/pay', 50), each('/ /about /contact', 200)),
    ).toEqual(['/shop/item/* folded']);
  });

  test('are not cut up by date, category or product', () => {
    const posts = ['2018/04', '2019/05', '2019/06'].flatMap((month) => spread(`/blog/${month}/W`, 100));
    const products = indices(30).flatMap((kind) => spread(`/p/${letters(kind)}x/W`, 60));
    expect(found(posts, each('/ /about /contact', 10))).toEqual(['/blog/* folded']);
    expect(found(products, each('/ /cart /pay', 60))).toEqual(['/p/* folded']);
  });

  test.each([
    ['/2019/05/W', '/20*/*/*'],
    ['/item?id=N', '/item?id=*'],
    ['/?p=N', '/?p=*'],
    ['/index.php?product_id=N&route=product/product', '/index.php?route=product/product'],
    ['/#/docs/W', '/#/docs/*'],
    ['/app#!/docs/W', '/app#!/docs/*'],
    ['//shop.example.com/products/W', '/products/*'],
    ['/products/item-N', '/products/*'],
    ['/product-N.html', '/product-*'],
  ])('%s is in %s', (pages, name) => {
    expect(found(spread(pages, 100), each('/ /about /index.php?route=cart', 30))).toEqual([`${name} folded`]);
  });

  test('are none where one folder is the whole site', () => {
    expect(found(spread('/wiki/W', 500))).toEqual([]);
    expect(found(spread('/wiki/W', 500), each('/ /search', 30))).toEqual([]);
  });

  test('are a handful, the busiest', () => {
    const names = found(indices(40).flatMap((folder) => spread(`/part${letters(folder)}/W`, 4, 10 + folder)));
    expect(names).toHaveLength(12);
    expect(names[0]).toBe('/partdj/*');
  });

  test('stay unfolded where a few pages have most of the visits', () => {
    expect(found(spread('/docs/W', 100), each('/docs/start', 200), each('/ /a /b', 100))).toEqual([
      '/docs/*',
    ]);
  });
});

test("the owner's sections replace the found ones, and a page is in the first that matches", () => {
  const traffic = trafficOver(spread('/blog/W', 30), [['/blog', '/blog/tag/a', '/blog/tag/b', '/']]);
  const own = ['/blog/tag/*', '/blog/*', '/gone/*'];
  expect(describeSections({ ...traffic, sections: findSections(traffic, own) }, own)).toEqual([
    { name: '/blog/tag/*', pages: 2, visits: 1, isFolded: false, isOwn: true },
    { name: '/blog/*', pages: 31, visits: 31, isFolded: true, isOwn: true },
    { name: '/gone/*', pages: 0, visits: 0, isFolded: false, isOwn: true },
  ]);
});

test('the finder agrees with matching one pattern after another', () => {
  const random = seededRandom(1);
  const pieces = '/a /a /b /ab / /index.php ?id=1 ?x=a &id=2 #/a #!/b %61 %0A % é'.split(' ');
  const text = (choices) =>
    indices(1 + Math.floor(4 * random()))
      .map(() => choices[Math.floor(random() * choices.length)])
      .join('');
  let matched = 0;
  for (let round = 0; round < 300; round++) {
    const names = ['', ...indices(5).map(() => text([...pieces, '*', '/*', '/*', '?id=*']))];
    const find = patternFinder(names);
    const pages = indices(20).map(() => (random() < 0.1 ? '//b.example' : '') + text(pieces));
    const expected = pages.map((page) => names.findIndex((name) => matchesPattern(page, [name])));
    expect(pages.map(find)).toEqual(expected);
    matched += expected.filter((section) => section >= 0).length;
  }
  expect(matched).toBeGreaterThan(500);
});
