// One helper for each fact of a page's life.
import { withoutThrowing } from './settings.js';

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

const on = (type: string, listener: () => void) => addEventListener(type, () => withoutThrowing(listener));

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

/** A router may change the address several times for one move, so the listener waits until it is done. */
export function whenRouteChanged(listener: () => void): void {
  const afterRouter = () => afterDelay(listener);
  for (const method of ['pushState', 'replaceState'] as const) {
    const original = history[method];
    history[method] = function (...parameters) {
      afterRouter();
      return original.apply(this, parameters);
    };
  }
  on('popstate', afterRouter);
  // Routers that use the Navigation API call neither of those methods.
  (window as { navigation?: EventTarget }).navigation?.addEventListener('currententrychange', afterRouter);
}
