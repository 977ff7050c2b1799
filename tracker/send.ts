import { type Beacon, BEACON_PATH, type BeaconEvent } from '../contract/beacon.js';
import { beside, explain, key, settings, withStorage } from './settings.js';

/** About fifty views, and well within what the collector takes and a closing page may send. */
const MAX_UNSENT_CHARACTERS = 12_000;

/** Views that the collector has not yet acknowledged. Tabs and later pages share them through storage. */
let unsent: BeaconEvent[] = [];
let inFlight = 0;

/** The site's own identifying parameters, as the collector last named them. */
export let siteParameters: string[] = [];

export function changeUnsent(change: (events: BeaconEvent[]) => BeaconEvent[]): void {
  unsent = change(
    withStorage(() => JSON.parse((localStorage[key] as string) || '0') as BeaconEvent[]) || unsent,
  );
  while (JSON.stringify(unsent).length > MAX_UNSENT_CHARACTERS) unsent.shift();
  withStorage(() => (unsent[0] ? (localStorage[key] = JSON.stringify(unsent)) : delete localStorage[key]));
}

/** Sends a view that was left, one that was entered, or both, with whatever is still unsent. */
export function send(left?: BeaconEvent, entered?: BeaconEvent): void {
  changeUnsent((events) => (entered ? [...events, entered] : events));
  // Requests that outlive the page share a quota with the page's own, which a hanging collector must not use up.
  const events = unsent.slice(inFlight++ > 2 ? -1 : 0).concat(left || []);
  const beacon: Beacon = { site: settings.site, sentAt: Date.now(), events };
  // A text body needs no preflight. Without `keepalive`, Firefox keeps the page out of the back/forward cache.
  void fetch(beside(BEACON_PATH), {
    method: 'POST',
    body: JSON.stringify(beacon),
    keepalive: true,
    credentials: 'omit',
  })
    .then(async (response) => {
      // From 429 up, the collector asks for them again. Below that, it took them or never will.
      if (response.status < 429) {
        changeUnsent((waiting) => waiting.filter(({ view }) => !events.some((sent) => sent.view === view)));
      }
      const text = await response.text();
      if (response.ok) siteParameters = text.split('&');
      explain(response.status, text, events);
    })
    .catch(explain)
    .then(() => inFlight--);
}
