import { withoutThrowing } from './console.js';
import { isOn, settings } from './settings.js';

/** Names the cookie and the entries in storage. */
export const storageKey = `_tc_${settings.site}`;

/** Cookies and storage throw in sandboxed frames and where the visitor blocks them, and a tag may forbid them. */
export function ifStorageAllowed<Result>(work: () => Result): Result | undefined {
  return isOn('cookieless') ? undefined : withoutThrowing(work);
}

/** The address of this tab's last view, which outlasts the page. */
export const readTabUrl = () => ifStorageAllowed(() => sessionStorage[storageKey] as string | undefined);
export const saveTabUrl = (url: string) => ifStorageAllowed(() => (sessionStorage[storageKey] = url));
export const forgetTabUrl = () => ifStorageAllowed(() => delete sessionStorage[storageKey]);
