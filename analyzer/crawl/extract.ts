import { type Handler, Parser } from 'htmlparser2';
import type { Extract } from '../../contract/snapshot.js';
import { forbidsFollowing, isForUs } from './directives.js';
import { MAX_LINKS_A_PAGE, MAX_NESTING, MAX_TEXT_LENGTH } from './limits.js';
import { ShellSigns } from './shell.js';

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
const NOSCRIPT = 64;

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
  else if (name === 'noscript') flags |= NOSCRIPT;
  else if (name === 'title' && !(outer & DRAWING)) flags |= TITLE;
  const siteHeader = name === 'header' && !(outer & (MAIN | ARTICLE));
  if (NOT_PROSE.has(name) || NOT_PROSE_ROLES.has(role) || siteHeader || hidden !== undefined) flags |= SILENT;
  return flags;
}

/** Where the nesting gets too deep, it closes every element and goes on from there. */
function parseFlattened(html: string, handler: Pick<Handler, 'onopentag' | 'ontext' | 'onclosetag'>): void {
  for (let rest: string | undefined = html; rest !== undefined;) {
    const part: string = rest;
    const open: string[] = [];
    rest = undefined;
    const parser: Parser = new Parser({
      onopentag(name, attributes, isImplied) {
        if (open.length < MAX_NESTING) {
          open.push(name);
          return handler.onopentag(name, attributes, isImplied);
        }
        rest = part.slice(parser.startIndex);
        parser.pause();
        while (open.length > 0) handler.onclosetag(open.pop()!, true);
      },
      ontext: handler.ontext,
      onclosetag(name, isImplied) {
        if (open.pop()) handler.onclosetag(name, isImplied);
      },
    });
    parser.end(part);
  }
}

/** Reads a page in one pass, leaving out the text that its markup says is not the page's own. */
export function extract(html: string, address: string): Extract {
  const page: Extract = { title: '', blocks: [], base: address, hrefs: [], unfollowed: [] };
  const hrefs = new Set<string>();
  const followed = new Set<string>();
  const main = { blocks: [] as string[], length: 0 };
  const rest = { blocks: [] as string[], length: 0 };
  const signs = new ShellSigns();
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
    if (!href || href[0] === '#' || OTHER_SCHEME.test(href)) return;
    if (hrefs.size >= MAX_LINKS_A_PAGE && !hrefs.has(href)) {
      page.hasMoreLinks = true;
      return;
    }
    hrefs.add(href);
    // Rails and its kin mark the links that are really buttons with a method.
    const isButton = 'data-method' in attributes || 'data-turbo-method' in attributes;
    if (!isButton && !/nofollow/i.test(attributes.rel ?? '')) followed.add(href);
  };

  const readMeta = ({ name = '', content = '', 'http-equiv': header = '' }: Record<string, string>): void => {
    if (isForUs(name) && forbidsFollowing(content)) follow = false;
    if (/^content-language$/i.test(header)) page.language ??= languageOf(content);
    if (/^refresh$/i.test(header) && !(flags & SILENT)) {
      page.refresh = /^\s*0\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content)?.[1];
    }
  };

  parseFlattened(html, {
    onopentag(name, attributes) {
      if (!INLINE.has(name)) endBlock();
      // Menus often have nothing between their links.
      else if (name === 'a' && onlyLinks && run !== '') run += ' ';
      stack.push(flags);
      signs.open(name, attributes, stack.length, !(flags & SILENT));
      flags = flagsOf(name, attributes, flags);
      if (name === 'a' || name === 'area') addLink(attributes.href, attributes);
      else if (name === 'frame') addLink(attributes.src, attributes);
      else if (name === 'meta') readMeta(attributes);
      else if (name === 'base') base ??= attributes.href;
      else if (name === 'html') page.language = languageOf(attributes.lang ?? attributes['xml:lang']);
    },
    ontext(text) {
      if (flags & TITLE) page.title += text;
      if (flags & NOSCRIPT) signs.noscriptText(text);
      if (flags & SILENT || (run === '' && text.trim() === '')) return;
      run += text;
      signs.ownText(text);
      if (onlyLinks && !(flags & LINK) && /\p{L}/u.test(text)) onlyLinks = false;
    },
    onclosetag(name) {
      if (!INLINE.has(name)) endBlock();
      signs.close(stack.length);
      flags = stack.pop() ?? 0;
    },
  });
  endBlock();
  const own = main.length > 0 ? main : rest;
  if (signs.runsScript) page.runsScript = true;
  if (signs.isShell(own.length)) page.isShell = true;

  // Copied, because a slice of a string keeps the whole of the HTML in memory.
  return structuredClone({
    ...page,
    title: tidy(page.title).slice(0, MAX_TITLE_LENGTH),
    blocks: own.blocks,
    base: URL.parse(base ?? '', address)?.href ?? address,
    hrefs: [...hrefs],
    unfollowed: [...hrefs].filter((href) => !follow || !followed.has(href)),
  });
}
