import { isExcluded } from './address.js';
import type { Command, TrackedEvent } from './api.js';
import { applyConsentCommand } from './consent.js';
import { debugLog, warnOnce, withoutThrowing } from './console.js';
import { type EventDetails, trackEvent, whenInteracted } from './events.js';
import { findHostPage, isTagged, pushTo } from './frames.js';
import {
  afterDelay,
  watchActivity,
  whenLeft,
  whenPerhapsLeaving,
  whenRouteChanged,
  whenShown,
  whenTitleChanged,
} from './lifecycle.js';
import { settings } from './settings.js';
import { endView, markNotFound, sendEngagement, trackPage, trackShownPage, trackTitle } from './views.js';

/** How a frame hands its page a click or a submission. */
interface FramedEvent {
  framed?: EventDetails;
}

function applyCommand(command: Command): void {
  const { event, value, id, framed } = command as TrackedEvent & FramedEvent;
  if (framed || event) trackEvent(framed || { event, value, id });
  if (command === 'not-found') markNotFound();
  applyConsentCommand(command);
  afterDelay(trackPage);
}

/** Also those that the page pushed before this script loaded. */
function takeCommands(apply: (command: Command) => unknown): void {
  const queued = window.trailcast;
  const tracker = { site: settings.site, push: (command: Command) => withoutThrowing(() => apply(command)) };
  window.trailcast = tracker;
  if (Array.isArray(queued)) queued.forEach(tracker.push);
}

function startAsPage(): void {
  takeCommands(applyCommand);
  watchActivity();
  whenInteracted(trackEvent);
  whenRouteChanged(trackPage);
  whenTitleChanged(trackTitle);
  whenShown(trackShownPage);
  whenPerhapsLeaving(sendEngagement);
  whenLeft(endView);
  trackPage();
}

/** What happens in the frame happens on its page. */
function startAsPartOf(page: Window): void {
  const report = isTagged(page) ? debugLog : warnOnce;
  report('A frame within a page of the same site is no view. The "frame" setting makes it one.');
  const handOver = (command: Command | FramedEvent) => {
    const isEvent = typeof command === 'object';
    if (isEvent ? !isExcluded(location.href) : command !== 'not-found') pushTo(page, command);
  };
  takeCommands(handOver);
  whenInteracted((framed) => handOver({ framed }));
}

function start(): void {
  const runningFor = (window.trailcast as { site?: string } | undefined)?.site;
  if (!settings.site) return warnOnce('The tag names no site. End its src with tracker.js?site=NAME.');
  if (runningFor === settings.site) return;
  if (runningFor) return warnOnce(`The tag for "${settings.site}" is ignored: "${runningFor}" came first.`);
  const hostPage = findHostPage();
  if (hostPage) startAsPartOf(hostPage);
  else startAsPage();
}

withoutThrowing(start);
