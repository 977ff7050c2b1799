import type { Command, TrackedEvent } from './api.js';
import { applyConsentCommand } from './consent.js';
import { trackEvent, trackInteractions } from './events.js';
import { afterDelay, whenLeft, whenPerhapsLeaving, whenRouteChanged, whenShown } from './lifecycle.js';
import { withoutThrowing } from './settings.js';
import { endView, markNotFound, sendEngagement, trackPage } from './views.js';

function applyCommand(command: Command): void {
  const { event, value, id } = command as TrackedEvent;
  if (event) trackEvent({ event, value, id });
  if (command === 'not-found') markNotFound();
  applyConsentCommand(command);
  afterDelay(trackPage);
}

const push = (command: Command) => withoutThrowing(() => applyCommand(command));

/** What the page pushed before this script loaded. */
const queued = window.trailcast;
const isAlreadyRunning = queued?.push && !Array.isArray(queued);

if (!isAlreadyRunning) {
  window.trailcast = { push };
  if (Array.isArray(queued)) queued.forEach(push);
  trackInteractions();
  whenRouteChanged(trackPage);
  whenShown(() => trackPage(true));
  whenPerhapsLeaving(sendEngagement);
  whenLeft(endView);
  withoutThrowing(trackPage);
}
