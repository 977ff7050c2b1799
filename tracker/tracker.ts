import type { Command } from './api.js';
import { applyConsentCommand } from './consent.js';
import { afterDelay, whenLeft, whenPerhapsLeaving, whenRouteChanged, whenShown } from './lifecycle.js';
import { withoutThrowing } from './settings.js';
import { endView, sendEngagement, trackPage } from './views.js';

function push(command: Command): void {
  applyConsentCommand(command);
  afterDelay(trackPage);
}

/** What the page pushed before this script loaded. */
const queued = window.trailcast;
const isAlreadyRunning = queued?.push && !Array.isArray(queued);

if (!isAlreadyRunning) {
  window.trailcast = { push };
  if (Array.isArray(queued)) queued.forEach(applyConsentCommand);
  whenRouteChanged(trackPage);
  whenShown(() => trackPage(true));
  whenPerhapsLeaving(sendEngagement);
  whenLeft(endView);
  withoutThrowing(trackPage);
}
