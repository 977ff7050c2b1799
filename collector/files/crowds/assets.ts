import { Counter } from '../../../support/counter.js';
import { memoizeText } from '../../../support/memo.js';
import { DAY } from '../../../support/time.js';
import { networkOf } from '../../address.js';
import type { Visitor } from '../hits.js';
import { hostOf, pathOf } from '../locations.js';
import { asksForBackDoor, hasEverLoadedAssets } from '../robots.js';
import { routeOf } from '../sample/habits.js';
import type { Habit } from './index.js';
import { isSelfReferred, referringSite } from './referrers.js';

const MIN_ENTRIES = 5;
const MIN_WITNESSES = 2;
/** So many browsers on a page would have followed a link that it really has. */
const MIN_BROWSERS = 20;
/** Of the visitors who load assets on an average day. */
const MIN_SHARE_A_DAY = 0.1;
const MIN_ROUTES = 5;
/** Whoever follows links to more pages than this is not judged by what it asks for. */
const FEW_PAGES = 2;
const MAX_ROUTE = 5;

/** With its host, and in one spelling. */
const pageOf = memoizeText((url) => (hostOf(url) + pathOf(url)).replace(/\/$/, '').toLowerCase(), 2_000_000);
const dayOf = ({ hits }: Visitor) => String(Math.floor(hits[0].time / DAY));

/**
 * Tells those who land on a page that browsers know well, and then do what no browser did. Form spammers
 * may be the only ones to land on a form, and must not make it pass for a page without assets.
 */
function impostors(sample: Visitor[], ownSites: ReadonlySet<string>): (visitor: Visitor) => boolean {
  const browsers = new Counter();
  for (const { hits } of sample.filter(hasEverLoadedAssets))
    for (const page of new Set(hits.map(({ url }) => pageOf(url)))) browsers.add(page);
  return (visitor) =>
    browsers.of(pageOf(visitor.hits[0].url)) >= MIN_BROWSERS &&
    (isSelfReferred(visitor, ownSites) ||
      visitor.hits.some(({ url, notFound }) => notFound && browsers.of(pageOf(url)) === 0));
}

/** The entry pages that are not seen to bring assets, such as a landing page that has all its own on a CDN. */
function plainPages(sample: Visitor[]): Set<string> {
  const [entries, loaders, loadersThere] = [new Counter(), new Counter(), new Counter()];
  for (const { hits, firstAssetAt } of sample) {
    const page = pageOf(hits[0].url);
    entries.add(page);
    if (firstAssetAt === undefined) continue;
    loaders.add(page);
    if (firstAssetAt <= (hits.find(({ url }) => url !== hits[0].url)?.time ?? Infinity))
      loadersThere.add(page);
  }
  const isPlain = (page: string) =>
    entries.of(page) >= MIN_ENTRIES && loadersThere.of(page) < Math.max(MIN_WITNESSES, loaders.of(page) / 2);
  return new Set([...entries.keys()].filter(isPlain));
}

/** A site may move its assets, or stop logging them, partway through its logs. */
function daysWithoutAssets(sample: Visitor[]): Set<string> {
  const days = new Set(sample.map(dayOf));
  const loaders = sample.filter(({ firstAssetAt }) => firstAssetAt !== undefined);
  const byDay = new Counter();
  for (const visitor of loaders) byDay.add(dayOf(visitor));
  const bare = new Set(
    [...days].filter((day) => byDay.of(day) < (MIN_SHARE_A_DAY * loaders.length) / days.size),
  );
  // Where all act alike on those days, the people have only stayed away.
  const routes = new Set(sample.filter((visitor) => bare.has(dayOf(visitor))).map(routeOf));
  return routes.size >= MIN_ROUTES ? bare : new Set();
}

const sourceOf = ({ hits }: Visitor) => (hits[0].referrer ? referringSite(hits[0].referrer) : '');

function traitsOf(visitor: Visitor, ownSites: ReadonlySet<string>, browsersBySource: Counter): string[] {
  const { key, hits, refusals = [] } = visitor;
  const [address, agent] = key.split(' ');
  const traits = agent ? [`agent ${agent}`] : [];
  const paths = [...new Set(hits.map(({ url }) => pathOf(url)))];
  const refersToItself = isSelfReferred(visitor, ownSites);
  const followsLinks =
    !refersToItself && hits.some(({ referrer }) => referrer && ownSites.has(referringSite(referrer)));
  if (followsLinks && paths.length > FEW_PAGES) return traits;

  const missing = new Set(hits.filter(({ notFound }) => notFound).map(({ url }) => pathOf(url)));
  for (const path of missing) traits.push(`missing ${path}`);
  for (const refusal of refusals) traits.push(`refused ${refusal}`);
  if (asksForBackDoor(visitor)) traits.push('back door');
  // A warm cache is common among those who come from the site's own pages.
  if (followsLinks) return traits;

  const source = sourceOf(visitor);
  const entry = `${paths[0]} from ${source}`;
  traits.push(`network ${networkOf(address)}`, `entry ${entry}`);
  if (agent) traits.push(`agent ${agent} at ${entry}`);
  if (missing.size + refusals.length > 0) traits.push(`turned away after ${entry}`);
  if (refersToItself) traits.push('refers to itself');
  else if (source) {
    traits.push(`source ${source}`);
    // Referrer spam changes its sites, and none of them sends a browser. A browser must not vouch for itself.
    if (browsersBySource.of(source) <= Number(hasEverLoadedAssets(visitor)))
      traits.push('unknown source', `unknown source at ${paths[0]}`);
  }
  if (paths.length <= MAX_ROUTE) traits.push(`route ${paths.sort().join(' ')} from ${source}`);
  return traits;
}

/** Browsers load a page's images, styles and scripts, and the site's icon. */
export function loadingAssets(sample: Visitor[], rate: number, ownSites: ReadonlySet<string>): Habit {
  const isImpostor = impostors(sample, ownSites);
  const plain = plainPages(sample.filter((visitor) => !isImpostor(visitor)));
  const blindDays = daysWithoutAssets(sample);
  const browsersBySource = new Counter();
  for (const visitor of sample) if (hasEverLoadedAssets(visitor)) browsersBySource.add(sourceOf(visitor));
  return {
    rate,
    isKeptBy: hasEverLoadedAssets,
    // A server's own page for a 404 has no assets.
    isExpectedOf: (visitor) =>
      asksForBackDoor(visitor) ||
      visitor.hits.some(({ url, notFound }) => !notFound && !plain.has(pageOf(url))),
    traitsOf: (visitor) =>
      blindDays.has(dayOf(visitor)) ? [] : traitsOf(visitor, ownSites, browsersBySource),
  };
}
