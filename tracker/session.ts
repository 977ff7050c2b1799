import { settings } from './settings.js';
import { ifStorageAllowed, storageKey } from './storage.js';

const IDLE_SECONDS = 1800;

export const randomId = () => Math.random().toString(36).slice(2, 9);

const readCookie = () => ifStorageAllowed(() => document.cookie.split(`${storageKey}=`)[1]?.split(';')[0]);

function writeCookie(id: string, seconds = IDLE_SECONDS): void {
  ifStorageAllowed(() => {
    document.cookie = `${storageKey}=${id};max-age=${seconds};path=/;samesite=lax;domain=${settings.domain || ''}`;
  });
}

/** Gives nothing where the cookie does not stick, and the collector then joins the visit up. */
export function startOrProlongSession(): string | undefined {
  // Ids that begin with the time lie close together in the database's index.
  writeCookie(readCookie() || Date.now().toString(36) + randomId() + randomId());
  return readCookie();
}

export function prolongSession(): void {
  const id = readCookie();
  if (id) writeCookie(id);
}

export const endSession = () => writeCookie('', 0);
