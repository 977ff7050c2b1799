import { type Beacon, BEACON_PATH, type BeaconRecord } from '../contract/beacon.js';
import { collectorUrl, debugLog, settings } from './settings.js';
import { ifStorageAllowed, storageKey } from './storage.js';

/** About fifty views, and well within what the collector takes and a closing page may send. */
const MAX_UNSENT_CHARACTERS = 12_000;
/** Requests that outlive the page share a quota with the page's own, which a hanging collector must not use up. */
const MAX_FULL_REQUESTS = 3;
/** From this status up, the collector asks for the records again. Below it, it took them or never will. */
const SEND_AGAIN_FROM = 429;

/** Views and events that the collector has not yet acknowledged. Tabs and later pages share them through storage. */
let unsent: BeaconRecord[] = [];
let requestsInFlight = 0;
/** The site's own identifying parameters, as the collector last named them. */
export let siteParameters: string[] = [];

const idOf = (record: { view?: string; key?: string }) => record.view || record.key;

function updateUnsent(change: (records: BeaconRecord[]) => BeaconRecord[]): void {
  const shared = ifStorageAllowed(
    () => JSON.parse(localStorage.getItem(storageKey) || 'null') as BeaconRecord[] | null,
  );
  unsent = change(shared || unsent);
  while (JSON.stringify(unsent).length > MAX_UNSENT_CHARACTERS) unsent.shift();
  ifStorageAllowed(() => {
    if (unsent.length > 0) localStorage[storageKey] = JSON.stringify(unsent);
    else delete localStorage[storageKey];
  });
}

export const forgetUnsent = () => updateUnsent(() => []);

async function post(records: BeaconRecord[]): Promise<void> {
  const beacon: Beacon = { site: settings.site, sentAt: Date.now(), events: records };
  // A text body needs no preflight. Without `keepalive`, Firefox keeps the page out of the back/forward cache.
  const response = await fetch(collectorUrl(BEACON_PATH), {
    method: 'POST',
    body: JSON.stringify(beacon),
    keepalive: true,
    credentials: 'omit',
  });
  if (response.status < SEND_AGAIN_FROM)
    updateUnsent((waiting) =>
      waiting.filter((record) => !records.some((sent) => idOf(sent) === idOf(record))),
    );
  const text = await response.text();
  if (response.ok) siteParameters = text.split('&');
  debugLog(response.status, text, records);
}

/** Sends a view that was left, a new view or event, or both, with whatever is still unsent. */
export function send(left?: BeaconRecord, added?: BeaconRecord): void {
  updateUnsent((records) => (added ? [...records, added] : records));
  const waiting = requestsInFlight < MAX_FULL_REQUESTS ? unsent : unsent.slice(-1);
  requestsInFlight++;
  void post(waiting.concat(left || []))
    .catch(debugLog)
    .then(() => requestsInFlight--);
}
