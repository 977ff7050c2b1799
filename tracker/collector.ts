import { BEACON_PATH, COLLECTOR_HEADER, SERVED_FROM } from '../contract/beacon.js';
import { debugLog, warnOnce } from './console.js';
import { tagUrl } from './settings.js';

const beaconUrlBeside = (scriptUrl: string) => new URL(BEACON_PATH, new URL(scriptUrl, location.href)).href;

/** Where the collector has answered. */
export let beaconUrl: string | undefined;

/** The server of a copied script answers too, perhaps with its home page. */
const isFromCollector = (response: Response) =>
  response.status === 204 || response.headers.has(COLLECTOR_HEADER);

/** Gives the collector's status and text, or nothing where it was not reached. */
export async function postBeacon(body: string, keepalive: boolean): Promise<[number, string] | undefined> {
  // The tag's address comes first, as only it knows a proxy's prefix.
  const urls = beaconUrl ? [beaconUrl] : [tagUrl || SERVED_FROM, SERVED_FROM].map(beaconUrlBeside);
  for (const url of new Set(urls)) {
    try {
      // A text body needs no preflight.
      const response = await fetch(url, { method: 'POST', body, keepalive, credentials: 'omit' });
      // An unread answer would hold on to its share of the `keepalive` quota.
      const text = await response.text();
      debugLog(response.status, text, body);
      if (isFromCollector(response)) {
        beaconUrl = url;
        return [response.status, text];
      }
    } catch (error) {
      debugLog(error);
    }
  }
  warnOnce(`No collector answered at ${urls[0]}`);
}
