import type { BeaconView } from '../contract/beacon.js';
import { hasActedSince } from './lifecycle.js';

/** How long an app may take to fetch a page and name it. */
const TITLE_SETTLES_MS = 5000;

/** The title last given to a view. A single-page app goes on showing it until it sets the next. */
let givenTitle: string | undefined;

/** After this, the title that stands belongs to the next view. */
export const forgetTitle = () => (givenTitle = undefined);

const isSettled = (view: BeaconView) => Date.now() - view.time > TITLE_SETTLES_MS;

/**
 * A view takes the first new title, and any that soon replaces it, as after "Loading". Once the visitor has acted,
 * a change may be for the next page, since some routers set the title before the address. A hidden tab's may be a lure.
 */
export function updateTitle(view: BeaconView): void {
  const title = document.title.slice(0, 300);
  const isFinal = view.title && (isSettled(view) || hasActedSince(view.time) || document.hidden);
  if (title && title !== givenTitle && !isFinal) view.title = givenTitle = title;
}

/** Where no new title has come in time, the page shares the last one. */
export function inheritTitle(view: BeaconView): void {
  if (isSettled(view)) view.title ||= givenTitle;
}
