// One helper for each fact of a page's life.
import { withoutThrowing } from './console.js';

interface NavigationEntry {
  name: string;
  type?: string;
  responseStatus?: number;
  deliveryType?: string;
}

/** How this document was loaded. */
export const [navigationEntry = { name: '' }] = performance.getEntriesByType(
  'navigation',
) as NavigationEntry[];

type PageEvents = WindowEventMap & DocumentEventMap;

/** While capturing, so that a page that stops an event from bubbling hides nothing. */
export const on = <Type extends keyof PageEvents>(type: Type, listener: (event: PageEvents[Type]) => void) =>
  addEventListener(type, (event) => withoutThrowing(() => listener(event as PageEvents[Type])), true);

export const afterDelay = (work: () => void, ms?: number) => setTimeout(() => withoutThrowing(work), ms);

/** `pageshow` follows `load`, and fires again on a return from the back/forward cache. A prerendered page is hidden until it is shown. */
export function whenShown(listener: () => void): void {
  on('pageshow', listener);
  on('visibilitychange', () => document.hidden || listener());
}

/** Phones kill a hidden page with no further event, so being hidden may be the last chance to send. */
export function whenPerhapsLeaving(listener: () => void): void {
  on('visibilitychange', () => document.hidden && listener());
  on('beforeunload', listener);
}

/** `unload` would keep the page out of the back/forward cache. */
export const whenLeft = (listener: () => void) => on('pagehide', listener);

/** When the page finished loading or came back from the cache. Zero if the tracker came later. */
export let loadedAt = 0;
/** When the visitor last clicked or pressed a key. */
export let lastActedAt = 0;

export const hasActedSince = (time: number) => lastActedAt > time;

export function watchActivity(): void {
  on('pageshow', () => (loadedAt = Date.now()));
  on('click', () => (lastActedAt = Date.now()));
  on('keydown', () => (lastActedAt = Date.now()));
}

/** The listener waits for the task's end, since a router may be about to change the address too. */
export function whenTitleChanged(listener: () => void): void {
  new MutationObserver(() => afterDelay(listener)).observe(document.head, {
    childList: true,
    characterData: true,
    subtree: true,
  });
}

/** The Navigation API's words. A `popstate` may be any of them. */
export type RouteChange = 'push' | 'replace' | 'reload' | 'traverse' | 'popstate';

const routeChanges: RouteChange[] = [];

/** How the address has changed since this was last asked. */
export const takeRouteChanges = () => routeChanges.splice(0);

/** A router may change the address several times for one move, so the listener waits until it is done. */
export function whenRouteChanged(listener: () => void): void {
  const note = (change: RouteChange) => {
    routeChanges.push(change);
    afterDelay(listener);
  };
  for (const change of ['push', 'replace'] as const) {
    const original = history[`${change}State`];
    history[`${change}State`] = function (...parameters) {
      note(change);
      return original.apply(this, parameters);
    };
  }
  on('popstate', () => note('popstate'));
  // Routers that use the Navigation API call neither of those methods.
  (window as { navigation?: EventTarget }).navigation?.addEventListener?.('currententrychange', (event) =>
    note((event as Event & { navigationType: RouteChange | null }).navigationType || 'replace'),
  );
}
