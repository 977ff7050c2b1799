import type { BeaconView } from '../contract/beacon.js';
import { currentUrl, isSamePage, withoutAnchor } from './address.js';
import { campaignTags } from './campaign.js';
import { beaconUrl } from './collector.js';
import { reasonNotToTrack, reasonToSkip } from './consent.js';
import { debugLog, withoutThrowing } from './console.js';
import { measureEngagement, resetEngagement } from './engagement.js';
import { foreignAncestors } from './frames.js';
import { navigationEntry, takeRouteChanges } from './lifecycle.js';
import { isRedirect } from './redirect.js';
import { referrerOf } from './referrer.js';
import { send } from './send.js';
import { prolongSession, randomId, startOrProlongSession } from './session.js';
import { isOn, script, settings } from './settings.js';
import { saveTabUrl } from './storage.js';
import { forgetTitle, inheritTitle, updateTitle } from './title.js';

/** One departure fires up to three events, and the later ones have nothing to add. */
const WORTH_SENDING_MS = 500;

let currentView: BeaconView | undefined;
/** The address of this document's last view. It outlasts the view when the page is left. */
let lastUrl: string | undefined;
/** The engaged time that was sent when the current view's page was last hidden or left. */
let sentOnLeaving: number | undefined;

/** The address that the page has said shows nothing. */
let missingUrl: string | undefined;

export const markNotFound = () => (missingUrl = currentUrl());

/** The entry keeps the address that was loaded, whatever the page has made of it since. */
const wasLoaded = (url: string) => withoutAnchor(navigationEntry.name) === url;

const isNotFound = (url: string) =>
  url === missingUrl || (wasLoaded(url) && [404, 410].includes(navigationEntry.responseStatus!));

function loadPrefetcher(firstView: BeaconView): void {
  document.head.append(
    Object.assign(document.createElement('script'), {
      src: new URL('prefetch.js', beaconUrl),
      nonce: script?.nonce,
      site: settings.site,
      count: (prefetches: number, prefetched: boolean) =>
        Object.assign(firstView, { prefetches, prefetched }),
    }),
  );
}

/** Of a view's copies the collector keeps the one with the most engaged time, so each must have more. */
function revise(view: BeaconView): BeaconView {
  view.engagedMs = Math.max(measureEngagement(), (view.engagedMs ?? -1) + 1);
  inheritTitle(view);
  return view;
}

function showAt(view: BeaconView, url: string): void {
  view.url = lastUrl = url;
  view.notFound = isNotFound(url);
  updateTitle(view);
  saveTabUrl(url);
}

function startView(url: string): void {
  const isFirst = !lastUrl;
  const left = currentView && revise(currentView);
  const view: BeaconView = {
    referrer: referrerOf(url, lastUrl, !!left),
    tags: campaignTags(isFirst),
    session: startOrProlongSession(),
    view: randomId(),
    // Time gives the order, and a browser's clock may be coarse.
    time: Math.max(Date.now(), (left?.time ?? 0) + 1),
    url,
    framedBy: foreignAncestors(),
    prefetched: isFirst && wasLoaded(url) && navigationEntry.deliveryType === 'navigational-prefetch',
  };
  if (url === lastUrl) forgetTitle();
  showAt(view, url);
  currentView = view;
  sentOnLeaving = undefined;
  resetEngagement();
  const sent = send(left, view);
  // Only the answer tells where the collector is.
  if (isFirst && isOn('prefetch')) void sent.then(() => withoutThrowing(() => loadPrefetcher(view)));
}

/** The view keeps its id, referrer and tags, so this copy takes the place of the one that was sent. */
function redirectView(view: BeaconView, url: string): void {
  view.tags ||= campaignTags(false);
  showAt(view, url);
  void send(undefined, revise(view));
}

/** Starts a view if the visitor now sees another page. */
export function trackPage(): void {
  const changes = takeRouteChanges();
  measureEngagement();
  const url = currentUrl();
  const reason = reasonToSkip(url);
  if (reason) {
    endView();
    return debugLog(reason);
  }
  if (document.hidden) return debugLog('hidden');
  if (!currentView) return startView(url);
  if (!isSamePage(currentView.url, url))
    return isRedirect(currentView.time, changes) ? redirectView(currentView, url) : startView(url);
  if (url === missingUrl) currentView.notFound = true;
  debugLog('same page');
}

/** The visitor may have come back to the same page in another session. */
export function trackShownPage(): void {
  trackPage();
  if (currentView && !document.hidden && startOrProlongSession() !== currentView.session)
    startView(currentUrl());
}

/** Where the address has changed too, the title is the next view's. */
export function trackTitle(): void {
  if (currentView && isSamePage(currentView.url, currentUrl())) updateTitle(currentView);
}

/** The visitor may yet stay, or come back. */
export function sendEngagement(): void {
  const engagedMs = measureEngagement();
  if (!currentView || reasonNotToTrack()) return;
  if (sentOnLeaving !== undefined && engagedMs - sentOnLeaving < WORTH_SENDING_MS) return;
  sentOnLeaving = engagedMs;
  prolongSession();
  void send(revise(currentView));
}

/** A page that returns from the back/forward cache is a new view. */
export function endView(): void {
  sendEngagement();
  currentView = undefined;
}
