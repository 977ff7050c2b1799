import type { Command } from './api.js';
import { obey } from './permission.js';
import { attempt } from './settings.js';
import { endView, leave, look } from './views.js';

const on = (type: string, listener: (event: Event) => unknown) =>
  addEventListener(type, (event) => attempt(() => listener(event)));

/** A router may change the address several times for one move, so it is read once the router is done. */
const lookSoon = () => setTimeout(() => attempt(look));

function push(command: Command): void {
  obey(command);
  lookSoon();
}

const earlier = window.trailcast as Command[] | undefined;

// With `push` but no `map`, it is a copy of this script that is already running.
if (!earlier?.push || 'map' in earlier) {
  window.trailcast = { push };
  earlier?.map?.(obey);

  for (const method of ['pushState', 'replaceState'] as const) {
    const original = history[method];
    history[method] = function (...parameters) {
      lookSoon();
      return original.apply(this, parameters);
    };
  }
  on('popstate', lookSoon);
  // Routers that use the Navigation API call neither of those methods.
  (window as { navigation?: EventTarget }).navigation?.addEventListener('currententrychange', lookSoon);

  // This follows `load`, and fires again on a return from the back/forward cache.
  on('pageshow', look);
  // Phones kill a hidden page with no further event. A prerendered page is hidden until it is shown.
  on('visibilitychange', (event) => (document.hidden ? leave() : look(event)));
  on('beforeunload', leave);
  // `unload` would keep the page out of the back/forward cache.
  on('pagehide', endView);
  attempt(look);
}
