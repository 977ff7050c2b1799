import { Parser } from 'htmlparser2';
import type { Extract } from '../../contract/snapshot.js';
import { MAX_LINKS_A_PAGE, MAX_NESTING, MAX_TEXT_LENGTH } from './limits.js';

const words = (list: string): Set<string> => new Set(list.split(' '));

const INLINE = words(
  'a abbr b bdi bdo cite code data del dfn em font i ins kbd mark q s samp small span strong sub sup time tt u var wbr',
);
const NOT_PROSE = words(
  'script style noscript template svg iframe object canvas select textarea button title nav footer aside dialog',
);
const NOT_PROSE_ROLES = words(
  'navigation banner contentinfo complementary dialog alertdialog search menu menubar',
);
const OTHER_SCHEME = /^(?!https?:)[a-z][a-z\d+.-]*:/i;
const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z\d]{1,8})*$/i;
const MAX_TITLE_LENGTH = 300;

/** What an element passes on to those inside it. */
const SILENT = 1;
const MAIN = 2;
const ARTICLE = 4;
const LINK = 8;
const TITLE = 16;
const DRAWING = 32;

export const LINK_BLOCK = '\t';

const tidy = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();

export function languageOf(tag: string | undefined): string | undefined {
  const language = tag?.trim().replace('_', '-');
  return language && LANGUAGE_TAG.test(language) ? language : undefined;
}

function flagsOf(name: string, attributes: Record<string, string>, outer: number): number {
  let flags = outer;
  const { role, hidden } = attributes;
  if (name === 'main' || role === 'main') flags |= MAIN;
  else if (name === 'article') flags |= ARTICLE;
  else if (name === 'a') flags |= LINK;
  else if (name === 'svg') flags |= DRAWING;
  else if (name === 'title' && !(outer & DRAWING)) flags |= TITLE;
  const siteHeader = name === 'header' && !(outer & (MAIN | ARTICLE));
  if (NOT_PROSE.has(name) || NOT_PROSE_ROLES.has(role) || siteHeader || hidden !== undefined) flags |= SILENT;
  return flags;
}

/** Reads a page in one pass, leaving out the text that its markup says is not the page's own. */
export function extract(html: string, address: string): Extract {
  const page: Extract = { title: '', blocks: [], base: address, hrefs: [], unfollowed: [] };
  const hrefs = new Set<string>();
  const followed = new Set<string>();
  const main = { blocks: [] as string[], length: 0 };
  const rest = { blocks: [] as string[], length: 0 };
  const stack: number[] = [];
  let flags = 0;
  let run = '';
  let onlyLinks = true;
  let follow = true;
  let base: string | undefined;

  const endBlock = (): void => {
    if (run === '') return;
    const part = flags & MAIN ? main : rest;
    const text = tidy(run).slice(0, MAX_TEXT_LENGTH - part.length);
    if (text) part.blocks.push(onlyLinks ? LINK_BLOCK + text : text);
    part.length += text.length;
    run = '';
    onlyLinks = true;
  };

  const addLink = (href: string | undefined, attributes: Record<string, string>): void => {
    if (!href || href[0] === '#' || OTHER_SCHEME.test(href) || hrefs.size >= MAX_LINKS_A_PAGE) return;
    hrefs.add(href);
    // Rails and its kin mark the links that are really buttons with a method.
    const isButton = 'data-method' in attributes || 'data-turbo-method' in attributes;
    if (!isButton && !/nofollow/i.test(attributes.rel ?? '')) followed.add(href);
  };

  const readMeta = ({ name = '', content = '', 'http-equiv': header = '' }: Record<string, string>): void => {
    if (/^(robots|trailcastbot)$/i.test(name) && /\b(nofollow|none)\b/i.test(content)) follow = false;
    if (/^content-language$/i.test(header)) page.language ??= languageOf(content);
    if (/^refresh$/i.test(header) && !(flags & SILENT)) {
      page.refresh = /^\s*0\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content)?.[1];
    }
  };

  const parser = new Parser({
    onopentag(name, attributes) {
      if (!INLINE.has(name)) endBlock();
      // Menus often have nothing between their links.
      else if (name === 'a' && onlyLinks && run !== '') run += ' ';
      if (stack.push(flags) > MAX_NESTING) parser.pause();
      flags = flagsOf(name, attributes, flags);
      if (name === 'a' || name === 'area') addLink(attributes.href, attributes);
      else if (name === 'frame') addLink(attributes.src, attributes);
      else if (name === 'meta') readMeta(attributes);
      else if (name === 'base') base ??= attributes.href;
      else if (name === 'html') page.language = languageOf(attributes.lang ?? attributes['xml:lang']);
    },
    ontext(text) {
      if (flags & TITLE) page.title += text;
      if (flags & SILENT || (run === '' && text.trim() === '')) return;
      run += text;
      if (onlyLinks && !(flags & LINK) && /\p{L}/u.test(text)) onlyLinks = false;
    },
    onclosetag(name) {
      if (!INLINE.has(name)) endBlock();
      flags = stack.pop() ?? 0;
    },
  });
  parser.end(html);
  endBlock();

  // Copied, because a slice of a string keeps the whole of the HTML in memory.
  return structuredClone({
    ...page,
    title: tidy(page.title).slice(0, MAX_TITLE_LENGTH),
    blocks: main.length > 0 ? main.blocks : rest.blocks,
    base: URL.parse(base ?? '', address)?.href ?? address,
    hrefs: [...hrefs],
    unfollowed: [...hrefs].filter((href) => !follow || !followed.has(href)),
  });
}
