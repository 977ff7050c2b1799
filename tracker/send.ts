import type { Beacon, BeaconRecord } from '../contract/beacon.js';
import { postBeacon } from './collector.js';
import { debugLog, warnOnce } from './console.js';
import { settings } from './settings.js';
import { updateUnsent } from './unsent.js';

const BEACON_BYTES = 16_000;
/** Requests that outlive the page share 64 KB with the page's own, which a hanging collector must not use up. */
const KEEPALIVE_BYTES = 40_000;
const REFUSED_FROM = 400;
/** From this status up, the collector asks for the records again. Below it, it took them or never will. */
const SEND_AGAIN_FROM = 429;

let bytesInFlight = 0;
/** The site's own identifying parameters, as the collector last named them. */
export let siteParameters: string[] = [];

const idOf = (record: { view?: string; key?: string }) => record.view || record.key;

const bytesOf = (value: unknown) => new Blob([JSON.stringify(value)]).size;

const without = (records: BeaconRecord[], others: BeaconRecord[]) =>
  records.filter((record) => !others.some((other) => idOf(other) === idOf(record)));

async function post(left?: BeaconRecord, added?: BeaconRecord): Promise<void> {
  const kept = added ? [added] : [];
  const fresh = left ? [left, ...kept] : kept;
  const waiting = updateUnsent((records) => [
    ...without(records, kept).map((record) => (left && idOf(record) === idOf(left) ? left : record)),
    ...kept,
  ]);
  let room = BEACON_BYTES - bytesInFlight - bytesOf(fresh);
  const events = [...without(waiting, fresh).filter((record) => (room -= bytesOf(record)) > 0), ...fresh];
  const beacon: Beacon = { site: settings.site, sentAt: Date.now(), events };
  const bytes = bytesOf(beacon);
  bytesInFlight += bytes;
  // Without `keepalive`, Firefox keeps the page out of the back/forward cache.
  const answer = await postBeacon(JSON.stringify(beacon), bytesInFlight < KEEPALIVE_BYTES);
  bytesInFlight -= bytes;
  if (!answer) return;
  const [status, text] = answer;
  if (status < REFUSED_FROM) siteParameters = text.split('&');
  else warnOnce(text);
  if (status >= SEND_AGAIN_FROM) return;
  const [oldest] = updateUnsent((records) => without(records, events));
  if (oldest && room <= 0) await post(oldest);
}

/**
 * Sends a view that was left, a record that is kept until it is acknowledged, or both, with as many
 * waiting records as there is room for. The rest follow once these are taken.
 */
export const send = (left?: BeaconRecord, added?: BeaconRecord) => post(left, added).catch(debugLog);
