import { isExcluded, isOwnHost, withoutAnchor } from './address.js';
import { navigationEntry } from './lifecycle.js';
import { readTabUrl } from './storage.js';

/**
 * `document.referrer` is wrong after Back and in single-page apps, and a referrer policy may cut it,
 * so within the site the tab's own last page is believed. `lastUrl` is that of this document's last view.
 */
export function referrerOf(url: string, lastUrl: string | undefined, isInView: boolean): string | undefined {
  const referrer =
    isOwnHost(document.referrer) && isExcluded(document.referrer) ? '' : withoutAnchor(document.referrer);
  const previous = readTabUrl() || lastUrl;
  const isReturn = !isInView && (lastUrl || navigationEntry.type === 'back_forward');
  // A page that names itself was reloaded. Coming back from where this tab kept no note is no reload.
  if (isReturn) return previous === url ? undefined : previous;
  const isFromOtherOrigin = !lastUrl && referrer && !referrer.startsWith(`${origin}/`);
  // Between `www` and the bare domain a referrer is cut to its origin, which would pass for the home page.
  if (isFromOtherOrigin) return isOwnHost(referrer) ? undefined : referrer;
  return previous || referrer;
}
