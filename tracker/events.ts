import type { BeaconEvent } from '../contract/beacon.js';
import { currentUrl, isExcluded } from './address.js';
import { reasonToSkip } from './consent.js';
import { debugLog } from './console.js';
import { afterDelay, on } from './lifecycle.js';
import { send } from './send.js';
import { randomId, startOrProlongSession } from './session.js';

/** Ends in an extension that is no page's. The collector knows which of these are downloads. */
const FILE_PATH = /\.(?!htm|php|asp)\w+$/;

const PRERENDER_CHECK_MS = 500;

export type EventDetails = Pick<BeaconEvent, 'event' | 'value' | 'id' | 'link' | 'form'>;

type Track = (details: EventDetails) => void;

/** It needs no view, since the page's own `pagehide` listener may run after the view has ended. */
export function trackEvent(details: EventDetails): void {
  // A prerendered page may never be shown.
  if ((document as { prerendering?: boolean }).prerendering)
    return void afterDelay(() => trackEvent(details), PRERENDER_CHECK_MS);
  const url = currentUrl();
  const reason = reasonToSkip(url);
  if (reason) return debugLog(reason);
  void send(undefined, {
    session: startOrProlongSession(),
    key: randomId(),
    time: Date.now(),
    url,
    ...details,
  });
}

function trackMarked(target: Element, selector: string, track: Track): void {
  const element = target.closest(selector);
  if (element) track({ event: element.getAttribute('data-trailcast-event')! });
}

function trackClick({ target, button }: MouseEvent, track: Track): void {
  // The right button only opens a menu.
  if (button > 1) return;
  trackMarked(target as Element, '[data-trailcast-event]:not(form)', track);
  const link = (target as Element).closest('a');
  if (!link?.host || isExcluded(link.href)) return;
  const event = link.hasAttribute('download') ? 'download' : undefined;
  if (event || link.host !== location.host || FILE_PATH.test(link.pathname))
    track({ event, link: link.origin + link.pathname });
}

/** Attributes are read, because a field named `name` or `action` hides the form's own property. */
function trackSubmit({ target }: Event, track: Track): void {
  const form = target as HTMLFormElement;
  trackMarked(form, 'form[data-trailcast-event]', track);
  track({
    form: form.getAttribute('name') || form.getAttribute('id') || form.getAttribute('action') || '',
  });
}

export function whenInteracted(track: Track): void {
  on('click', (event) => trackClick(event, track));
  on('auxclick', (event) => trackClick(event, track));
  on('submit', (event) => trackSubmit(event, track));
}
