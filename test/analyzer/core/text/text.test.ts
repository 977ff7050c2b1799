import { expect, test } from 'vitest';
import { readText } from '../../../../analyzer/core/text/index.js';
import { termsOf } from '../../../../analyzer/core/text/terms.js';
import { Sequences } from '../../../../support/sequences.js';

function wordsByPage(pages) {
  const { terms, words } = termsOf(pages.map((page) => ({ page: '/', title: '', text: '', ...page })));
  return pages.map((_, page) => [...terms.at(page)].map((term) => words[term]));
}

test('stems and stop words follow each page, tagged or not, and stems are shown as real words', () => {
  expect(
    wordsByPage([
      { text: 'The gardens and the gardens of a gardening town' },
      { text: 'Las canciones de los niños y una canción para el niño, las canciones' },
      { text: 'son pan', language: 'en-GB' },
      { text: 'para pan', language: 'es' },
    ]),
  ).toEqual([
    ['gardens', 'gardens', 'gardens', 'town'],
    ['canciones', 'niños', 'canciones', 'niños', 'canciones'],
    ['son', 'pan'],
    ['pan'],
  ]);
});

test('a page without text has the words of its title and URL', () => {
  expect(
    wordsByPage([{ page: '/splits/linear-algebra.html?id=5' }, { page: '/p/maths', title: 'Calculus' }]),
  ).toEqual([
    ['splits', 'linear', 'algebra'],
    ['calculus', 'maths'],
  ]);
});

test('text without spaces is split into words', () => {
  expect(wordsByPage([{ text: '東京の天気', language: 'ja' }])).toEqual([['東京', '天気']]);
});

test('a word on every page weighs nothing, and pages that share rarer words are similar', () => {
  const pages = ['menu rose tulip', 'menu rose daisy', 'menu engine'].map((text) => ({
    page: '/',
    title: '',
    text,
  }));
  const { vectors, words, similar } = readText({ pages, links: Sequences.from([[], [], []]) });
  expect([...vectors.items].map((term) => words[term])).not.toContain('menu');
  expect([0, 1, 2].map((page) => [...Sequences.revive(similar).at(page)])).toEqual([[1], [0], []]);
});
