import type { BeaconView } from '../contract/beacon.js';
import { isExcluded, isSamePage, withoutAnchor } from './address.js';
import { reasonNotToTrack, reasonToSkip } from './consent.js';
import { measureEngagement, resetEngagement } from './engagement.js';
import { afterDelay, navigationEntry } from './lifecycle.js';
import { send } from './send.js';
import { prolongSession, randomId, startOrProlongSession } from './session.js';
import { collectorUrl, debugLog, isOn, script, settings, withoutThrowing } from './settings.js';
import { readTabUrl, saveTabUrl } from './storage.js';

/** One departure fires up to three events, and the later ones have nothing to add. */
const WORTH_SENDING_MS = 500;
/** Routers set the title some time after the address. */
const TITLE_SETTLES_MS = 500;

let currentView: BeaconView | undefined;
/** The address of this document's last view. It outlasts the view when the page is left. */
let lastUrl: string | undefined;

/** The address that the page has said shows nothing. */
let missingUrl: string | undefined;

export const markNotFound = () => (missingUrl = withoutAnchor(location.href));

const pageTitle = () => document.title.slice(0, 300);

/**
 * `document.referrer` is wrong after Back and in single-page apps, and a referrer policy may cut it,
 * so within the site the tab's own last page is believed.
 */
function referrerOf(url: string): string | undefined {
  const referrer =
    document.referrer.startsWith(origin) && isExcluded(document.referrer)
      ? ''
      : withoutAnchor(document.referrer);
  const previous = readTabUrl() || lastUrl;
  const isReturn = !currentView && (lastUrl || navigationEntry.type === 'back_forward');
  // A page that names itself was reloaded. Coming back from where this tab kept no note is no reload.
  if (isReturn) return previous === url ? undefined : previous;
  const isFromOutside = !lastUrl && referrer && !referrer.startsWith(`${origin}/`);
  return previous && !isFromOutside ? previous : referrer;
}

function loadPrefetcher(firstView: BeaconView): void {
  document.head.append(
    Object.assign(document.createElement('script'), {
      src: collectorUrl('prefetch.js'),
      nonce: script.nonce,
      site: settings.site,
      count: (prefetches: number, prefetched: boolean) =>
        Object.assign(firstView, { prefetches, prefetched }),
    }),
  );
}

function startView(url: string): void {
  const left = currentView;
  if (left) left.engagedMs = measureEngagement();
  const view: BeaconView = {
    referrer: referrerOf(url),
    session: startOrProlongSession(),
    view: randomId(),
    time: Date.now(),
    url,
    title: pageTitle(),
  };
  // The entry keeps the address that was loaded, whatever the page has made of it since.
  const loadedUrl = withoutAnchor(navigationEntry.name);
  if (loadedUrl === url) {
    view.notFound = [404, 410].includes(navigationEntry.responseStatus!);
    view.prefetched = !lastUrl && navigationEntry.deliveryType === 'navigational-prefetch';
  } else if (!lastUrl && !isExcluded(loadedUrl)) {
    view.tags = loadedUrl.split('?')[1];
  }
  if (url === missingUrl) view.notFound = true;
  currentView = view;
  send(left, view);
  if (lastUrl) afterDelay(trackPage, TITLE_SETTLES_MS);
  else if (isOn('prefetch')) withoutThrowing(() => loadPrefetcher(view));
  lastUrl = url;
  resetEngagement();
  saveTabUrl(url);
}

/** Starts a view if the visitor now sees another page, or has come back to this one in another session. */
export function trackPage(hasJustBeenShown?: boolean): void {
  measureEngagement();
  const url = withoutAnchor(location.href);
  const reason = reasonToSkip(url);
  if (reason) {
    endView();
    return debugLog(reason);
  }
  if (document.hidden) return debugLog('hidden');
  if (!currentView || !isSamePage(currentView.url, url)) return startView(url);
  if (url === missingUrl) currentView.notFound = true;
  if (!hasJustBeenShown) currentView.title = pageTitle();
  else if (startOrProlongSession() !== currentView.session) return startView(url);
  debugLog('same page');
}

/** The visitor may yet stay, or come back. */
export function sendEngagement(): void {
  const engagedMs = measureEngagement();
  if (!currentView || reasonNotToTrack()) return;
  const alreadySent = currentView.engagedMs;
  if (alreadySent !== undefined && engagedMs - alreadySent < WORTH_SENDING_MS) return;
  prolongSession();
  currentView.engagedMs = engagedMs;
  send(currentView);
}

/** A page that returns from the back/forward cache is a new view. */
export function endView(): void {
  sendEngagement();
  currentView = undefined;
}
