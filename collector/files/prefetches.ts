import { memoizeText } from '../../support/memo.js';
import { referringSite } from './crowds/referrers.js';
import type { Hit } from './hits.js';
import type { LineCounts } from './line-counts.js';
import { hostOf, targetOf, toLocation } from './locations.js';
import { AT_ONCE, cutWhenIdle } from './order.js';

export const PREFETCH = 'prefetch';
/** So many pages, asked for as the one that links to them opens, were not clicked. */
const SMALLEST_BATCH = 3;

/** A router and a referrer may spell one page with and without its last slash. */
const pageAt = (location: string) => targetOf(location).replace(/(?<=.)\/(?=\?|$)/, '');
const pageReferredBy = memoizeText((referrer) => {
  const location = toLocation(referrer);
  return location ? pageAt(location) : '';
}, 2_000_000);
const referringPage = ({ referrer }: Hit) => (referrer ? pageReferredBy(referrer) : '');

const areFromOneSite = (a: Hit, b: Hit) =>
  hostOf(a.url) === hostOf(b.url) && referringSite(a.referrer!) === referringSite(b.referrer ?? '');

const isFetch = ({ background }: Hit) => background !== undefined && background.kind !== 'asset';

/** By fetch: all that its page made in one go. */
function batchesOf(visit: Hit[]): Map<Hit, Hit[]> {
  const batches = new Map<Hit, Hit[]>();
  const latest = new Map<string | undefined, Hit[]>();
  for (const hit of visit) {
    if (!isFetch(hit) || pageAt(hit.url) === referringPage(hit)) continue;
    const maker = hit.referrer ?? hit.background!.token;
    let batch = latest.get(maker);
    if (!batch || hit.time - batch.at(-1)!.time > AT_ONCE) latest.set(maker, (batch = []));
    batch.push(hit);
    batches.set(hit, batch);
  }
  return batches;
}

/** Follows a visitor from page to page, to tell which of the fetched pages were then shown. */
class Browsing {
  readonly views: Hit[] = [];
  private shown?: Hit;
  /** The request that gave away the page now shown, which may have been open for long. */
  private witness?: Hit;
  /** By page: its latest fetch, until that has been shown. */
  private readonly unshown = new Map<string, Hit>();
  /** Each page's referrer and token, as its prefetches have them. */
  private readonly prefetchMarks = new Set<string>();

  show(hit: Hit): void {
    this.views.push((this.shown = hit.background ? { ...hit, background: undefined } : hit));
    this.unshown.delete(pageAt(hit.url));
  }

  /** A click on a prefetched link asks for nothing, but the next request names the page as its referrer. */
  noteReferrerOf(hit: Hit): void {
    const page = referringPage(hit);
    const fetched = this.unshown.get(page);
    if (!fetched || this.isShown(page) || !areFromOneSite(hit, fetched)) return;
    // What the last page asked for may still be on its way.
    if (this.shown && hit.time - this.shown.time <= AT_ONCE) return;
    const from = this.shown && URL.parse(targetOf(this.shown.url), hit.referrer)?.href;
    this.show({ ...fetched, time: hit.time, referrer: from ?? fetched.referrer });
    this.witness = hit;
  }

  /** A fetch of one page alone, after time to read, is a click. */
  addBatch(batch: Hit[]): void {
    const page = pageAt(batch[0].url);
    const marks = batch.flatMap(({ referrer, background }) =>
      background!.token ? `${referrer} ${background!.token}` : [],
    );
    const isFetchedAgain = this.unshown.has(page);
    const isAtOnce = this.shown !== undefined && batch[0].time - this.shown.time <= AT_ONCE;
    const isPrefetch =
      batch.some(({ url }) => pageAt(url) !== page) ||
      (isAtOnce && !(isFetchedAgain && this.witness === batch[0])) ||
      // A link that comes into sight is fetched as its neighbours were.
      (!isFetchedAgain && marks.some((mark) => this.prefetchMarks.has(mark)));
    const click = batch.findLast(({ background }) => background!.kind === 'fetch');
    if (click && !isPrefetch && !this.isShown(page)) return this.show({ ...click, time: batch[0].time });
    for (const hit of batch) this.unshown.set(pageAt(hit.url), hit);
    if (isPrefetch) for (const mark of marks) this.prefetchMarks.add(mark);
  }

  private isShown(page: string): boolean {
    return this.shown !== undefined && pageAt(this.shown.url) === page;
  }
}

/** A client's hits, in order, without the requests that showed no page. */
export function withoutPrefetches(hits: Hit[], lineCounts?: LineCounts): Hit[] {
  if (!hits.some(({ background }) => background)) return hits;
  const kept = cutWhenIdle(hits).flatMap((visit) => {
    const batches = batchesOf(visit);
    const browsing = new Browsing();
    for (const hit of visit) {
      browsing.noteReferrerOf(hit);
      const batch = batches.get(hit);
      if (hit.event) browsing.views.push(hit);
      else if (!hit.background) browsing.show(hit);
      else if (batch?.[0] === hit) browsing.addBatch(batch);
    }
    return browsing.views;
  });
  const assets = hits.filter(({ background }) => background?.kind === 'asset').length;
  lineCounts?.dropped.add('asset', assets);
  lineCounts?.dropped.add(PREFETCH, hits.length - assets - kept.length);
  return kept;
}

/** Where a log has no header that marks them, plain prefetches show only by their haste. */
export function markHastyRequests(visit: Hit[]): Hit[] {
  if (visit.length <= SMALLEST_BATCH) return visit;
  const hasty = new Set<Hit>();
  for (const [at, opened] of visit.entries()) {
    if (!(visit[at + SMALLEST_BATCH]?.time - opened.time <= AT_ONCE) || hasty.has(opened)) continue;
    const page = pageAt(opened.url);
    const batch: Hit[] = [];
    for (let next = at + 1; visit[next]?.time - (batch.at(-1) ?? opened).time <= AT_ONCE; next++) {
      if (referringPage(visit[next]) !== page || pageAt(visit[next].url) === page) break;
      batch.push(visit[next]);
    }
    if (new Set(batch.map(({ url }) => url)).size >= SMALLEST_BATCH) for (const hit of batch) hasty.add(hit);
  }
  return hasty.size > 0
    ? visit.map((hit) => (hasty.has(hit) ? { ...hit, background: { kind: 'prefetch' } } : hit))
    : visit;
}
