import { createHash } from 'node:crypto';
import type { CrawledPage, Extract } from '../../contract/snapshot.js';

// A shell is HTML that leaves the drawing of the page to a script.

const SCRIPT_TYPE = /^(|module|\w+\/(java|ecma)script)$/i;
const APP_ID = /^(_*(root|app|next|nuxt|gatsby|svelte|blazor)|[a-z]+[-_](root|app))$/i;
const APP_ATTRIBUTES = ['ng-view', 'ui-view', 'data-page', 'data-reactroot'];
const MEDIA = new Set(['img', 'video', 'audio', 'iframe', 'object', 'embed', 'canvas', 'input', 'frame']);
/** The most text that a shell has: with an empty root of an app, with some other empty slot, and with neither. */
const MOST_TEXT = { root: 500, slot: 200, bare: 30 };
/** Such as "Loading…". */
const MOST_PLACEHOLDER_TEXT = 100;
/** A page has a few names at most. So many paths with one answer, or half the site's, are an app's routes. */
const COPIES = { fewest: 3, enough: 10 };

type Attributes = Record<string, string>;

function roomOf(name: string, attributes: Attributes): 'root' | 'slot' | undefined {
  const { id } = attributes;
  const isCustom = name.includes('-');
  if (name !== 'div' && name !== 'main' && name !== 'section' && !isCustom) return undefined;
  const isRoot =
    (id !== 'fb-root' && APP_ID.test(id ?? name)) || APP_ATTRIBUTES.some((key) => key in attributes);
  if (isRoot) return 'root';
  return id || isCustom || name === 'main' ? 'slot' : undefined;
}

/** Follows a page's markup as it is parsed. What is `own` is outside its menus, banners and footers. */
export class ShellSigns {
  runsScript = false;
  private readonly seen = { text: 0, links: 0, headings: 0, media: 0 };
  private readonly rooms: { kind: 'root' | 'slot'; depth: number; before: ShellSigns['seen'] }[] = [];
  private readonly empty = { root: false, slot: false };

  open(name: string, attributes: Attributes, depth: number, isOwn: boolean): void {
    if (name === 'script') this.runsScript ||= SCRIPT_TYPE.test(attributes.type ?? '');
    if (!isOwn) return;
    if (name === 'a') this.seen.links++;
    else if (MEDIA.has(name)) this.seen.media++;
    else if (name === 'h1' || name === 'h2') this.seen.headings++;
    else {
      const kind = roomOf(name, attributes);
      if (kind) this.rooms.push({ kind, depth, before: { ...this.seen } });
    }
  }

  ownText(text: string): void {
    this.seen.text += text.trim().length;
  }

  noscriptText(text: string): void {
    this.empty.slot ||= /javascript/i.test(text);
  }

  close(depth: number): void {
    if (this.rooms.at(-1)?.depth !== depth) return;
    const { kind, before } = this.rooms.pop()!;
    const { text, links, headings, media } = this.seen;
    if (links > before.links || headings > before.headings || media > before.media + 1) return;
    const length = text - before.text;
    this.empty[kind] ||= kind === 'root' ? length < MOST_PLACEHOLDER_TEXT : length === 0;
  }

  isShell(textLength: number): boolean {
    const { links, headings, media } = this.seen;
    return (
      this.runsScript &&
      ((this.empty.root && textLength < MOST_TEXT.root) ||
        (this.empty.slot && textLength < MOST_TEXT.slot && media <= 1) ||
        (links + headings + media === 0 && textLength < MOST_TEXT.bare))
    );
  }
}

export const fingerprintOf = ({ title, blocks }: Extract, hrefs: string[] = []): string =>
  createHash('sha1')
    .update(JSON.stringify([title, blocks, hrefs]))
    .digest('base64');

/** The shells among some pages: by their markup, or because many paths give the very same answer. */
export function findShells(live: readonly CrawledPage[]): Set<CrawledPage> {
  const shells = new Set(live.filter(({ extract }) => extract!.isShell));
  // Pages of nothing but pictures are alike too.
  const scripted = live.filter(({ extract }) => extract!.runsScript && extract!.blocks.length > 0);
  const fingerprints = scripted.map(({ extract }) => fingerprintOf(extract!, extract!.hrefs));
  const paths = new Map(fingerprints.map((fingerprint) => [fingerprint, new Set<string>()]));
  for (const [at, { page }] of scripted.entries()) paths.get(fingerprints[at])!.add(page.split('?')[0]);
  const needed = Math.min(COPIES.enough, Math.max(COPIES.fewest, live.length / 2));
  for (const [at, record] of scripted.entries())
    if (paths.get(fingerprints[at])!.size >= needed) shells.add(record);
  return shells;
}
