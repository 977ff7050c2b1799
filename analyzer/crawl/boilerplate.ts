import type { Extract } from '../../contract/snapshot.js';
import { LINK_BLOCK } from './extract.js';

/** Text on this share of a language's pages is part of the template. */
const TEMPLATE_SHARE = 0.3;
const FEWEST_TEMPLATE_PAGES = 3;
/** Link text on this many pages is a menu, even if only one section has it. */
const MENU_PAGES = 5;

// Numbers are left out, because a footer may show the time or a counter.
const keyOf = (block: string): string => block.replace(/^\t|\d+/g, '');

/** Each page's text, without the blocks that many pages repeat: menus, footers and banners in plain markup. */
export function ownTexts(extracts: Extract[]): string[] {
  const languages = new Map<string | undefined, { pages: number; counts: Map<string, number> }>();
  const distinct = new Set<string>();
  const keyed = extracts.map(({ language, blocks }) => {
    const tally = languages.get(language) ?? { pages: 0, counts: new Map<string, number>() };
    languages.set(language, tally);
    const keys = blocks.map(keyOf);
    // One page under several names repeats nothing.
    if (distinct.size < distinct.add(blocks.join()).size) {
      tally.pages++;
      for (const key of new Set(keys)) tally.counts.set(key, (tally.counts.get(key) ?? 0) + 1);
    }
    return { blocks, keys, tally };
  });

  return keyed.map(({ blocks, keys, tally: { pages, counts } }) => {
    const template = pages === 2 ? 2 : Math.max(FEWEST_TEMPLATE_PAGES, pages * TEMPLATE_SHARE);
    const menu = Math.min(template, MENU_PAGES);
    return blocks
      .filter((block, at) => (counts.get(keys[at]) ?? 0) < (block.startsWith(LINK_BLOCK) ? menu : template))
      .map((block) => block.trimStart())
      .join('\n');
  });
}
