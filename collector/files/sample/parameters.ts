import { NAMELESS } from '../../../contract/beacon.js';
import { keptAs, type PageRules, toPage } from '../../../contract/page/index.js';
import { redact } from '../../../contract/page/redact.js';
import { mayIdentifyPage, parametersOf } from '../../parameters.js';
import type { Visitor } from '../hits.js';
import { pathOf } from '../locations.js';

/** A page that is defined by a parameter is hardly ever asked for without it. */
const MIN_PRESENCE = 0.8;
/** A wiki's script shows its front page when it is given no name. */
const MIN_NAMELESS_PRESENCE = 0.3;
/** Visitors meet on the same pages, but never on the same session id or cache buster. */
const MIN_SHARED_VALUES = 2;
const MIN_SHARED_VIEWS = 0.1;

/** This leaves the owner room in the site's settings. */
const MAX_ENTRIES = 60;
const MAX_ENTRY_LENGTH = 100;

/** Neither typed words nor a secret. */
const isId = (text: string) => /^[^\s@]{1,64}$/.test(text) && redact(text) === text;

interface Value {
  views: number;
  firstVisitor: Visitor;
  isShared: boolean;
}

interface PathUse {
  views: number;
  parameters: Map<string, Map<string, Value>>;
  /** Parameters that an export of ours has in the page's name. */
  exported: Set<string>;
}

function watchPaths(sample: Visitor[], respell: (path: string) => string): Map<string, PathUse> {
  const uses = new Map<string, PathUse>();
  const parsed = new Map<string, { use: PathUse; pairs: [string, string][] }>();
  const parse = (url: string) => {
    const path = toPage(respell(pathOf(url))) ?? '';
    const use: PathUse = uses.get(path) ?? { views: 0, parameters: new Map(), exported: new Set<string>() };
    uses.set(path, use);
    const pairs = [...parametersOf(url)].map(([name, text]): [string, string] => [
      name,
      isId(text) ? text : '',
    ]);
    parsed.set(url, { use, pairs });
    return { use, pairs };
  };
  for (const visitor of sample) {
    for (const { url, notFound, details } of visitor.hits) {
      if (notFound) continue;
      const { use, pairs } = parsed.get(url) ?? parse(url);
      use.views++;
      for (const [name, text] of pairs) {
        if (details?.isNamed) use.exported.add(name);
        if (!text) continue;

        const values = use.parameters.get(name) ?? new Map<string, Value>();
        const value = values.get(text) ?? { views: 0, firstVisitor: visitor, isShared: false };
        value.views++;
        value.isShared ||= value.firstVisitor !== visitor;
        use.parameters.set(name, values.set(text, value));
      }
    }
  }
  return uses;
}

const viewsOf = (values: Iterable<Value>) => [...values].reduce((sum, { views }) => sum + views, 0);

/** The parameters that may define a path's pages, the one with most values first. */
function candidatesOf({ views, parameters }: PathUse, tags: ReadonlySet<string>): string[] {
  return [...parameters]
    .filter(([name, values]) => {
      const presence = name === NAMELESS ? MIN_NAMELESS_PRESENCE : MIN_PRESENCE;
      if (tags.has(name) || viewsOf(values.values()) < presence * views) return false;
      const shared = [...values.values()].filter(({ isShared }) => isShared);
      return (
        shared.length >= MIN_SHARED_VALUES &&
        viewsOf(shared) >= MIN_SHARED_VIEWS * views &&
        mayIdentifyPage(name)
      );
    })
    .sort(([a, valuesOfA], [b, valuesOfB]) => valuesOfB.size - valuesOfA.size || (a < b ? -1 : 1))
    .map(([name]) => name);
}

/** Parameters with one value on many paths, such as a portal's number: they name the site, not a page. */
function constantsOf(uses: Map<string, PathUse>): Set<string> {
  const seen = new Map<string, { paths: number; views: number; byValue: Map<string, number> }>();
  for (const { parameters } of uses.values()) {
    for (const [name, values] of parameters) {
      const entry = seen.get(name) ?? { paths: 0, views: 0, byValue: new Map<string, number>() };
      entry.paths++;
      for (const [text, { views }] of values) {
        entry.views += views;
        entry.byValue.set(text, (entry.byValue.get(text) ?? 0) + views);
      }
      seen.set(name, entry);
    }
  }
  const constants = [...seen].filter(
    ([, { paths, views, byValue }]) => paths >= 3 && views >= 20 && byValue.size === 1,
  );
  return new Set(constants.map(([name]) => name));
}

/**
 * Finds the query parameters that tell pages apart, as entries for `keepParameters` such as
 * `/plant.aspx?ix`. Paths that the rules already speak of are left alone.
 */
export function learnParameters(
  sample: Visitor[],
  rules: PageRules,
  respell: (path: string) => string,
  tags: ReadonlySet<string>,
): string[] {
  if (!sample.some(({ hits }) => hits.some(({ url }) => url.includes('?')))) return [];
  const uses = watchPaths(sample, respell);
  const constants = constantsOf(uses);
  const settled = new Set(
    rules.keepParameters.filter((entry) => entry.includes('?')).map((entry) => toPage(pathOf(`/${entry}`))),
  );
  const learned: string[] = [];
  for (const [path, use] of [...uses].sort(
    ([a, useOfA], [b, useOfB]) => useOfB.views - useOfA.views || (a < b ? -1 : 1),
  )) {
    const names = [...use.parameters.keys()];
    if (!path || settled.has(path) || names.some((name) => keptAs(name, path, rules) === 'listed')) continue;
    const common = names.filter((name) => keptAs(name, path, rules));
    const varied = common.filter((name) => !constants.has(name));
    const wanted =
      use.exported.size > 0 ? [...use.exported] : [...candidatesOf(use, tags).slice(0, 1), ...varied];
    const kept = [...new Set(wanted)].sort();
    if (kept.length === common.length && kept.every((name) => common.includes(name))) continue;
    // An entry without a name keeps nothing.
    const entries = (kept.length > 0 ? kept : ['']).map((name) => `${path}?${name}`);
    if (entries.some((entry) => entry.length > MAX_ENTRY_LENGTH)) continue;
    if (learned.length + entries.length <= MAX_ENTRIES - rules.keepParameters.length)
      learned.push(...entries);
  }
  return learned;
}
