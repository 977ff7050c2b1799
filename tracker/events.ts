import type { BeaconEvent } from '../contract/beacon.js';
import { isExcluded, withoutAnchor } from './address.js';
import { reasonToSkip } from './consent.js';
import { afterDelay } from './lifecycle.js';
import { send } from './send.js';
import { randomId, startOrProlongSession } from './session.js';
import { debugLog, withoutThrowing } from './settings.js';

/** Ends in an extension that is no page's. The collector knows which of these are downloads. */
const FILE_PATH = /\.(?!htm|php|asp)\w+$/;

const PRERENDER_CHECK_MS = 500;

/** It needs no view, since the page's own `pagehide` listener may run after the view has ended. */
export function trackEvent(details: Partial<BeaconEvent>): void {
  // A prerendered page may never be shown.
  if ((document as { prerendering?: boolean }).prerendering)
    return void afterDelay(() => trackEvent(details), PRERENDER_CHECK_MS);
  const url = withoutAnchor(location.href);
  const reason = reasonToSkip(url);
  if (reason) return debugLog(reason);
  send(undefined, { session: startOrProlongSession(), key: randomId(), time: Date.now(), url, ...details });
}

function trackMarked(element: Element | null): void {
  if (element) trackEvent({ event: element.getAttribute('data-trailcast-event')! });
}

function trackClick({ target, button }: MouseEvent): void {
  // The right button only opens a menu.
  if (button > 1) return;
  trackMarked((target as Element).closest('[data-trailcast-event]:not(form)'));
  const link = (target as Element).closest('a');
  if (!link?.host || isExcluded(link.href)) return;
  const event = link.hasAttribute('download') ? 'download' : undefined;
  if (event || link.host !== location.host || FILE_PATH.test(link.pathname))
    trackEvent({ event, link: link.origin + link.pathname });
}

/** Attributes are read, because a field named `name` or `action` hides the form's own property. */
function trackSubmit({ target }: Event): void {
  const form = target as HTMLFormElement;
  trackMarked(form.closest('form[data-trailcast-event]'));
  trackEvent({
    form: form.getAttribute('name') || form.getAttribute('id') || form.getAttribute('action') || '',
  });
}

/** While capturing, so that a page that stops an event from bubbling hides nothing. */
const onCapture = <Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
) => addEventListener(type, (event) => withoutThrowing(() => listener(event)), true);

export function trackInteractions(): void {
  onCapture('click', trackClick);
  onCapture('auxclick', trackClick);
  onCapture('submit', trackSubmit);
}
