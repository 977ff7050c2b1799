import { withoutWww } from './address.js';
import { settings } from './settings.js';
import { ifStorageAllowed, storageKey } from './storage.js';

const IDLE_SECONDS = 1800;

export const randomId = () => Math.random().toString(36).slice(2, 9);

const readCookie = () => ifStorageAllowed(() => document.cookie.split(`${storageKey}=`)[1]?.split(';')[0]);

function setCookie(pair: string, seconds: number, domain: string): void {
  document.cookie = `${pair};max-age=${seconds};path=/;samesite=lax;domain=${domain}`;
}

/** `www` shares the bare domain's cookie. */
const wantedDomain = settings.domain || withoutWww(location.hostname);

/** Where browsers refuse the domain, as they do `gov.uk` and WebKit does `localhost`, the cookie is this host's alone. */
function findCookieDomain(): string {
  const probe = `_tc:${randomId()}=1`;
  setCookie(probe, IDLE_SECONDS, wantedDomain);
  const isAccepted = document.cookie.includes(probe);
  setCookie(probe, 0, wantedDomain);
  return isAccepted ? wantedDomain : '';
}

let cookieDomain: string | undefined;

const writeCookie = (id: string, seconds = IDLE_SECONDS) =>
  ifStorageAllowed(() => setCookie(`${storageKey}=${id}`, seconds, (cookieDomain ??= findCookieDomain())));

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

export function endSession(): void {
  // No probe, which would be a cookie set without consent.
  for (const domain of ['', wantedDomain]) ifStorageAllowed(() => setCookie(`${storageKey}=`, 0, domain));
}
