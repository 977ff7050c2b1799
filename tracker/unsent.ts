import type { BeaconRecord } from '../contract/beacon.js';
import { ifStorageAllowed, storageKey } from './storage.js';

const MAX_RECORDS = 60;

/** Views and events that the collector has not yet acknowledged. Tabs and later pages share them through storage. */
let unsent: BeaconRecord[] = [];

/** Gives the records that wait after the change, oldest first. */
export function updateUnsent(change: (records: BeaconRecord[]) => BeaconRecord[]): BeaconRecord[] {
  const shared = ifStorageAllowed(
    () => JSON.parse((localStorage[storageKey] as string | undefined) || 'null') as BeaconRecord[] | null,
  );
  unsent = change(shared || unsent).slice(-MAX_RECORDS);
  const isStored = unsent[0] && ifStorageAllowed(() => (localStorage[storageKey] = JSON.stringify(unsent)));
  // Where storage is full, the older list in it must not stand in for this one.
  if (!isStored) ifStorageAllowed(() => delete localStorage[storageKey]);
  return unsent;
}

export const forgetUnsent = () => updateUnsent(() => []);
