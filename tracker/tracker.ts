import { isExcluded } from './address.js';
import type { Command } from './api.js';
import { applyConsentCommand } from './consent.js';
import { debugLog, warnOnce, withoutThrowing } from './console.js';
import { type EventDetails, trackEvent, whenInteracted } from './events.js';
import { findHostPage, isTagged } from './frames.js';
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

/** A frame hands its page clicks and submissions as commands too. */
type AnyCommand = Command | EventDetails;

const isEvent = (command: AnyCommand) => typeof command === 'object';

function applyCommand(command: AnyCommand): void {
  // Nothing else that the page put in the object may be sent.
  const { event, value, id, link, form } = command as EventDetails;
  if (isEvent(command)) trackEvent({ event, value, id, link, form });
  if (command === 'not-found') markNotFound();
  applyConsentCommand(command as Command);
  afterDelay(trackPage);
}

/** Takes the page's commands, also those pushed before this script loaded, and the visitor's clicks and submissions. */
function takeCommands(apply: (command: AnyCommand) => unknown): void {
  const queued = window.trailcast as Command[] | undefined;
  const push = (command: AnyCommand) => withoutThrowing(() => apply(command));
  window.trailcast = { site: settings.site, push } as Window['trailcast'];
  queued?.forEach?.(push);
  whenInteracted(push);
}

function startAsPage(): void {
  takeCommands(applyCommand);
  watchActivity();
  whenRouteChanged(trackPage);
  whenTitleChanged(trackTitle);
  whenShown(trackShownPage);
  whenPerhapsLeaving(sendEngagement);
  whenLeft(endView);
  trackPage();
}

/** The page's own tracker applies its consent and exclusions. It may be yet to load, or never come. */
function startAsPartOf(page: Window): void {
  const report = isTagged(page) ? debugLog : warnOnce;
  report('A frame is no view without the "frame" setting');
  takeCommands((command) => {
    if (isEvent(command) ? !isExcluded(location.href) : command !== 'not-found')
      (page.trailcast ??= [] as Command[]).push(command as Command);
  });
}

function start(): void {
  const runningFor = (window.trailcast as { site?: string } | undefined)?.site;
  if (!settings.site) return warnOnce('The tag names no site: use tracker.js?site=NAME');
  if (runningFor === settings.site) return;
  if (runningFor) return warnOnce(`The tag for ${settings.site} is ignored: ${runningFor} came first`);
  const hostPage = findHostPage();
  if (hostPage) startAsPartOf(hostPage);
  else startAsPage();
}

withoutThrowing(start);
