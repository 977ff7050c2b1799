import { type Beacon, BEACON_PATH, type BeaconEvent } from '../contract/beacon.js';
import { collectorUrl, debugLog, settings } from './settings.js';
import { ifStorageAllowed, storageKey } from './storage.js';

/** About fifty views, and well within what the collector takes and a closing page may send. */
const MAX_UNSENT_CHARACTERS = 12_000;
/** Requests that outlive the page share a quota with the page's own, which a hanging collector must not use up. */
const MAX_FULL_REQUESTS = 3;
/** From this status up, the collector asks for the views again. Below it, it took them or never will. */
const SEND_AGAIN_FROM = 429;

/** Views that the collector has not yet acknowledged. Tabs and later pages share them through storage. */
let unsent: BeaconEvent[] = [];
let requestsInFlight = 0;
/** The site's own identifying parameters, as the collector last named them. */
export let siteParameters: string[] = [];

function updateUnsent(change: (events: BeaconEvent[]) => BeaconEvent[]): void {
  const shared = ifStorageAllowed(
    () => JSON.parse(localStorage.getItem(storageKey) || 'null') as BeaconEvent[] | null,
  );
  unsent = change(shared || unsent);
  while (JSON.stringify(unsent).length > MAX_UNSENT_CHARACTERS) unsent.shift();
  ifStorageAllowed(() => {
    if (unsent.length > 0) localStorage[storageKey] = JSON.stringify(unsent);
    else delete localStorage[storageKey];
  });
}

export const forgetUnsent = () => updateUnsent(() => []);

async function post(events: BeaconEvent[]): Promise<void> {
  const beacon: Beacon = { site: settings.site, sentAt: Date.now(), events };
  // A text body needs no preflight. Without `keepalive`, Firefox keeps the page out of the back/forward cache.
  const response = await fetch(collectorUrl(BEACON_PATH), {
    method: 'POST',
    body: JSON.stringify(beacon),
    keepalive: true,
    credentials: 'omit',
  });
  if (response.status < SEND_AGAIN_FROM)
    updateUnsent((waiting) => waiting.filter(({ view }) => !events.some((sent) => sent.view === view)));
  const text = await response.text();
  if (response.ok) siteParameters = text.split('&');
  debugLog(response.status, text, events);
}

/** Sends a view that was left, one that was entered, or both, with whatever is still unsent. */
export function send(left?: BeaconEvent, entered?: BeaconEvent): void {
  updateUnsent((events) => (entered ? [...events, entered] : events));
  const waiting = requestsInFlight < MAX_FULL_REQUESTS ? unsent : unsent.slice(-1);
  requestsInFlight++;
  void post(waiting.concat(left || []))
    .catch(debugLog)
    .then(() => requestsInFlight--);
}
