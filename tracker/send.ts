import type { Beacon, BeaconRecord } from '../contract/beacon.js';
import { postBeacon } from './collector.js';
import { debugLog, warnOnce } from './console.js';
import { settings } from './settings.js';
import { updateUnsent } from './unsent.js';

const BEACON_BYTES = 16_000;
/** Requests that outlive the page share 64 KB with the page's own, which a hanging collector must not use up. */
const KEEPALIVE_BYTES = 40_000;
/** From this status up, the collector asks for the records again. Below it, it took them or never will. */
const SEND_AGAIN_FROM = 429;

let bytesInFlight = 0;
/** The site's own identifying parameters, as the collector last named them. */
export let siteParameters: string[] = [];

const idOf = (record: { view?: string; key?: string }) => record.view || record.key;

const bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;

/** Says whether the collector is done with the records. */
async function post(records: BeaconRecord[]): Promise<boolean> {
  const beacon: Beacon = { site: settings.site, sentAt: Date.now(), events: records };
  const bytes = bytesOf(beacon);
  bytesInFlight += bytes;
  try {
    // Without `keepalive`, Firefox keeps the page out of the back/forward cache.
    const response = await postBeacon(JSON.stringify(beacon), bytesInFlight < KEEPALIVE_BYTES);
    if (!response) return false;
    const isDone = response.status < SEND_AGAIN_FROM;
    if (isDone)
      updateUnsent((waiting) =>
        waiting.filter((record) => !records.some((sent) => idOf(sent) === idOf(record))),
      );
    const text = await response.text();
    if (response.ok) siteParameters = text.split('&');
    else warnOnce(text);
    debugLog(response.status, text, records);
    return isDone;
  } finally {
    bytesInFlight -= bytes;
  }
}

/** Adds as many waiting records as there is room for. The rest follow once these are taken. */
async function postWithBacklog(fresh: BeaconRecord[], waiting: BeaconRecord[]): Promise<void> {
  const backlog = waiting.filter((record) => !fresh.includes(record));
  let room = BEACON_BYTES - bytesInFlight - bytesOf(fresh);
  const fitting = backlog.filter((record) => (room -= bytesOf(record)) > 0);
  if ((await post([...fitting, ...fresh])) && fitting.length < backlog.length) {
    const rest = updateUnsent((records) => records);
    if (rest[0]) await postWithBacklog([rest[0]], rest);
  }
}

/** Sends a view that was left, a record that is kept until it is acknowledged, or both, with whatever is still unsent. */
export function send(left?: BeaconRecord, added?: BeaconRecord): Promise<void> {
  const waiting = updateUnsent((records) =>
    records
      .filter((record) => !added || idOf(record) !== idOf(added))
      .map((record) => (left && idOf(record) === idOf(left) ? left : record))
      .concat(added || []),
  );
  return postWithBacklog(
    [left, added].filter((record) => !!record),
    waiting,
  ).catch(debugLog);
}
