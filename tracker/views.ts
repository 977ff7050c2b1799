import type { BeaconEvent } from '../contract/beacon.js';
import { trimmed, isSamePage } from './address.js';
import { isExcluded, objection } from './permission.js';
import { send } from './send.js';
import { currentSession, randomId, setSession, startOrProlongSession } from './session.js';
import { attempt, beside, explain, isOn, key, script, settings, withStorage } from './settings.js';

/** One departure fires up to three events, and the later ones have nothing to add. */
const WORTH_SENDING_MS = 500;
/** Routers set the title some time after the address. */
const TITLE_SETTLES_MS = 500;

const [navigation = { name: '' }] = performance.getEntriesByType('navigation') as {
  name: string;
  type?: string;
  responseStatus?: number;
  deliveryType?: string;
}[];

let view: BeaconEvent | undefined;
let lastUrl: string | undefined;
let engagedMs = 0;
/** Zero while the page is hidden. */
let visibleSince = 0;

function countEngagement(): void {
  const now = performance.now();
  if (visibleSince) engagedMs += now - visibleSince;
  visibleSince = document.hidden ? 0 : now;
}

const withEngagement = () => view && ((view.engagedMs = engagedMs | 0), view);

/**
 * `document.referrer` is wrong after Back and in single-page apps, and a referrer policy may cut it,
 * so within the site the tab's own last page is believed.
 */
function cameFrom(url: string): string | undefined {
  const referrer = isExcluded(document.referrer) ? '' : trimmed(document.referrer);
  const previous = withStorage(() => sessionStorage[key] as string | undefined) || lastUrl;
  // A page that names itself was reloaded. Coming back from where this tab kept no note is no reload.
  if (!view && (lastUrl || navigation.type === 'back_forward'))
    return previous === url ? undefined : previous;
  return ((lastUrl || !referrer || referrer.startsWith(`${origin}/`)) && previous) || referrer;
}

function loadPrefetcher(first: BeaconEvent): void {
  document.head.append(
    Object.assign(document.createElement('script'), {
      src: beside('prefetch.js'),
      nonce: script.nonce,
      site: settings.site,
      count: (prefetches: number, prefetched: boolean) => Object.assign(first, { prefetches, prefetched }),
    }),
  );
}

/** Sends a view if the visitor now sees another page, or has come back to this one in another session. */
export function look(isActivity?: unknown): void {
  countEngagement();
  const url = trimmed(location.href);
  const title = document.title.slice(0, 300);
  const why = objection() || (isExcluded(url) && 'excluded');
  if (why) endView();
  if (why || document.hidden) return explain(why || 'hidden');
  if (view && isSamePage(view.url, url) && !(isActivity && startOrProlongSession() !== view.session)) {
    if (!isActivity) view.title = title;
    return explain('same page');
  }
  const left = withEngagement();
  const referrer = cameFrom(url);
  view = { session: startOrProlongSession(), view: randomId(), time: Date.now(), url, referrer, title };
  if (trimmed(navigation.name) === url) {
    view.notFound = [404, 410].includes(navigation.responseStatus!);
    view.prefetched = !lastUrl && navigation.deliveryType === 'navigational-prefetch';
  }
  send(left, view);
  if (lastUrl) setTimeout(() => attempt(look), TITLE_SETTLES_MS);
  else if (isOn('prefetch')) attempt(() => loadPrefetcher(view!));
  lastUrl = url;
  engagedMs = 0;
  withStorage(() => (sessionStorage[key] = url));
}

/** Reports the engaged time so far, always the first time. The visitor may yet stay, or come back. */
export function leave(): void {
  countEngagement();
  if (!view || engagedMs - view.engagedMs! < WORTH_SENDING_MS || objection()) return;
  const session = currentSession();
  if (session) setSession(session);
  send(withEngagement());
}

/** A page that returns from the back/forward cache is a new view. */
export function endView(): void {
  leave();
  view = undefined;
}
