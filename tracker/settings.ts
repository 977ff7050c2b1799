import { SERVED_FROM } from '../contract/beacon.js';

/** A module has no `currentScript`. */
export const script = (document.currentScript ||
  document.querySelector('script[type=module][src*="tracker.js"]')) as HTMLScriptElement | null;

const queryOf = (url = '') => url.replace(/^[^?]*\??/, '');

const tagQuery = queryOf(script?.src);

/** A copy, a bundle or an inlined script has lost its address, but holds it in its text. */
const settingsQuery = /(^|&)site=/.test(tagQuery) ? tagQuery : queryOf(SERVED_FROM);

/** The tag's address, unless that is plainly a copy's. */
export const tagUrl = tagQuery === settingsQuery && script?.src?.startsWith('http') && script.src;

/** The parameters of the script's address, and over them the tag's `data-` attributes. */
export const settings = Object.assign(
  Object.fromEntries(new URLSearchParams(settingsQuery)),
  script?.dataset,
) as { site: string; domain?: string; exclude?: string };

/** A switch is on where it is present, like `defer`. */
export const isOn = (name: 'cookieless' | 'consent' | 'debug' | 'prefetch' | 'frame') => name in settings;
