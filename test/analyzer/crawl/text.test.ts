import { expect, test } from 'vitest';
import { ownTexts } from '../../../analyzer/crawl/boilerplate.js';
import { extract } from '../../../analyzer/crawl/extract.js';

const read = (html) => extract(html, 'https://example.com/');
const textsOf = (pages) => ownTexts(pages.map(read));
const WORDS = 'ash beech cedar damson elm fir gorse hazel ivy juniper'.split(' ');

test('marked menus, footers and banners give their links and not their words', () => {
  const html = `<title>Oaks</title><style>p{}</style><header><a href="/">Home</a></header>
    <div role="dialog">We use cookies <a href="/privacy">Privacy</a></div><script>var a = "<p>no</p>"</script>
    <article><header><h1>Oaks</h1></header><p>Old<b>er</b>   than<br>us<p hidden>draft</p>
    <svg><title>icon</title></svg></article><footer>Copyright</footer>`;
  expect(textsOf([html])).toEqual(['Oaks\nOlder than\nus']);
  expect(read(html)).toMatchObject({ title: 'Oaks', hrefs: ['/', '/privacy'] });
  expect(textsOf(['<div>Sale</div><main>Own</main>', '<main></main><p>Outside'])).toEqual(['Own', 'Outside']);
});

test.each([2, 3, 10])('plain divs that %i pages repeat are left out', (count) => {
  const words = WORDS.slice(0, count);
  const pages = words.map(
    (word, at) => `<div><a href="/">Home</a> | <a href="/shop">Shop</a></div><div>We use cookies.</div>
      <div>All about ${word}</div><div>Served in ${at * 7} ms</div>`,
  );
  expect(textsOf(pages)).toEqual(words.map((word) => `All about ${word}`));
});

test("a section's menu and a minor language's template go, and a phrase that some pages share stays", () => {
  const english = WORDS.flatMap((a) => WORDS.map((b) => `<html lang="en"><p>${a} ${b}</p>`));
  const pages = [
    ...english.map((html, at) => (at < 8 ? `${html}<li><a href="/x">Trees</a></li><p>Evergreen</p>` : html)),
    ...WORDS.map((word) => `<html lang="es"><p>Usamos cookies</p><p>${word}</p>`),
  ];
  const texts = textsOf(pages);
  expect(texts[1]).toBe('ash beech\nEvergreen');
  expect(texts.slice(100)).toEqual(WORDS);
});

test('a page that has several names keeps its text', () => {
  expect(textsOf(['<p>Same', '<p>Same', '<p>Same', '<p>Other'])).toEqual(['Same', 'Same', 'Same', 'Other']);
});
