import { BEACON_PATH, COLLECTOR_HEADER, SERVED_FROM } from '../contract/beacon.js';
import { debugLog, warnOnce } from './console.js';
import { tagUrl } from './settings.js';

/**
 * Addresses that the collector may lie next to. The tag's comes first, as only it knows a proxy's prefix.
 * Once the collector has answered, only that one is left.
 */
let neighbours = tagUrl ? [tagUrl, SERVED_FROM] : [SERVED_FROM];

export const collectorUrl = (path: string, neighbour = neighbours[0]) =>
  new URL(path, new URL(neighbour, location.href)).href;

/** The server of a copied script answers too, perhaps with its home page. */
const isFromCollector = (response: Response) =>
  response.status === 204 || response.headers.has(COLLECTOR_HEADER);

/** Gives the collector's answer, or nothing where it was not reached. */
export async function postBeacon(body: string, keepalive: boolean): Promise<Response | undefined> {
  const urls = new Set(neighbours.map((neighbour) => collectorUrl(BEACON_PATH, neighbour)));
  for (const url of urls) {
    try {
      // A text body needs no preflight.
      const response = await fetch(url, { method: 'POST', body, keepalive, credentials: 'omit' });
      if (isFromCollector(response)) {
        neighbours = [url];
        return response;
      }
      // An unread answer would hold on to its share of the `keepalive` quota.
      debugLog(response.status, await response.text());
    } catch (error) {
      debugLog(error);
    }
  }
  warnOnce(`No collector answered at ${[...urls].join(' or ')}.`);
}
