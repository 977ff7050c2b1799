import { hasActedSince, lastActedAt, loadedAt, type RouteChange } from './lifecycle.js';

/** Too short for anyone to take a page in and move on. */
const INSTANT_MS = 300;
/** A router's first move waits for the app's own scripts. */
const APP_STARTS_MS = 3000;

/** Whether a router moved on by itself from the view that began at this time, before anyone could see it. */
export function isRedirect(viewTime: number, changes: RouteChange[]): boolean {
  if (!changes[0] || hasActedSince(viewTime) || changes.includes('traverse')) return false;
  if (document.readyState !== 'complete') return Date.now() - viewTime < APP_STARTS_MS;
  if (Date.now() - Math.max(viewTime, loadedAt) > INSTANT_MS) return false;
  // A second new entry is a redirect only where one click made both.
  return changes.includes('push') ? viewTime - lastActedAt < INSTANT_MS : changes.includes('replace');
}
