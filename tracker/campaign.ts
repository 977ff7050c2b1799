import { CAMPAIGN_TAG } from '../contract/beacon.js';
import { isExcluded, isOwnHost } from './address.js';
import { navigationEntry } from './lifecycle.js';
import { readTabUrl } from './storage.js';

const MAX_TAGS_LENGTH = 1000;

/** Not every browser keeps the `#` part in the navigation's entry. */
const urlAtStart = location.href;

/** The tags that led here, wherever they stood and whatever the page has made of its address since. */
export function campaignTags(isFirstView: boolean): string | undefined {
  // The page before went untracked, as when consent is given only on the second.
  const landingUrl = !readTabUrl() && isOwnHost(document.referrer) ? document.referrer : '';
  const urls = isFirstView ? [navigationEntry.name, urlAtStart, location.href, landingUrl] : [location.href];
  // The tags alone, since an anchor may hold a secret.
  return urls
    .map((url) => (isExcluded(url) ? '' : url.match(CAMPAIGN_TAG)?.join('').slice(0, MAX_TAGS_LENGTH)))
    .find((tags) => tags);
}
