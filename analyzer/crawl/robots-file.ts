import { ROBOT_NAME } from './http.js';

interface Rule {
  allows: boolean;
  /** The pattern's text between its wildcards. */
  parts: string[];
  isAnchored: boolean;
  length: number;
}

interface Group {
  isNamed: boolean;
  rules: Rule[];
  delaySeconds: number;
}

/** These mean something else once they are decoded. */
const STAYS_ESCAPED = /[^!-~]|[%/?#&=*$]/;

/** One spelling for the ways in which a pattern or an address may be escaped. */
function spell(text: string): string {
  return text
    .replace(/[^!-~]+|\$/g, (raw) => Buffer.from(raw).toString('hex').replace(/../g, '%$&'))
    .replace(/%([\da-f]{2})/gi, (escape, hex: string) => {
      const character = String.fromCharCode(parseInt(hex, 16));
      return STAYS_ESCAPED.test(character) ? escape.toUpperCase() : character;
    })
    .replace(/\?.*/, (query) => query.replaceAll('%2F', '/'));
}

function toRule(pattern: string, allows: boolean): Rule {
  const isAnchored = pattern.endsWith('$');
  const spelled = spell(isAnchored ? pattern.slice(0, -1) : pattern);
  return { allows, parts: spelled.split('*'), isAnchored, length: spelled.length + Number(isAnchored) };
}

function matches({ parts, isAnchored }: Rule, path: string): boolean {
  if (!path.startsWith(parts[0])) return false;
  let end = parts[0].length;
  for (let at = 1; at < parts.length; at++) {
    const start = path.indexOf(parts[at], end);
    if (start < 0) return false;
    end = start + parts[at].length;
  }
  return !isAnchored || (parts.length === 1 ? end === path.length : path.endsWith(parts.at(-1)!));
}

/** What a robots.txt says to this crawler, by RFC 9309. */
export class RobotsFile {
  readonly sitemaps: string[] = [];
  readonly delaySeconds: number;
  /** The longest first, and of equals the one that allows. */
  private readonly rules: Rule[];

  constructor(text: string) {
    const [ours, anyone] = [0, 1].map((): Group => ({ isNamed: false, rules: [], delaySeconds: 0 }));
    const groups = new Map([
      [ROBOT_NAME.toLowerCase(), ours],
      ['*', anyone],
    ]);
    const addressed = new Set<Group>();
    // Only a rule ends a list of robots. Other records, such as a sitemap, must not.
    let hasRule = false;
    for (const line of text.split(/[\r\n]+/)) {
      const [, key = '', rest = ''] = /^\s*([a-z-]+)\s*:([^#]*)/i.exec(line) ?? [];
      const [name, value] = [key.toLowerCase(), rest.trim()];
      if (name === 'user-agent') {
        if (hasRule) addressed.clear();
        hasRule = false;
        const group = groups.get(value.toLowerCase().split(/[\s/]/)[0]);
        if (!group) continue;
        group.isNamed = true;
        addressed.add(group);
      } else if (name === 'allow' || name === 'disallow') {
        hasRule = true;
        if (value) for (const { rules } of addressed) rules.push(toRule(value, name === 'allow'));
      } else if (name === 'crawl-delay') {
        for (const group of addressed) group.delaySeconds = Number(value) || group.delaySeconds;
      } else if (name === 'sitemap' && value) this.sitemaps.push(value);
    }
    const { rules, delaySeconds } = ours.isNamed ? ours : anyone;
    this.rules = rules.sort((a, b) => b.length - a.length || Number(b.allows) - Number(a.allows));
    this.delaySeconds = delaySeconds;
  }

  allows({ pathname, search }: URL): boolean {
    if (this.rules.length === 0) return true;
    const path = spell(pathname + search).replaceAll('*', '%2A');
    return this.rules.find((rule) => matches(rule, path))?.allows ?? true;
  }
}
