import { CAMPAIGN_TAG } from '../contract/beacon.js';
import { isExcluded, isOwnHost } from './address.js';
import { navigationEntry } from './lifecycle.js';
import { readTabUrl } from './storage.js';

const MAX_TAGS_LENGTH = 1000;

/** Not every browser keeps the `#` part in the navigation's entry. */
const urlAtStart = location.href;

/** The tags alone, since an anchor may hold a secret. */
const tagsIn = (url: string) =>
  isExcluded(url) ? undefined : url.match(CAMPAIGN_TAG)?.join('').slice(0, MAX_TAGS_LENGTH);

/** The tags that led here, wherever they stood and whatever the page has made of its address since. */
export function campaignTags(isFirstView: boolean): string | undefined {
  const urls = isFirstView ? [navigationEntry.name, urlAtStart, location.href] : [location.href];
  // The page before went untracked, as when consent is given only on the second.
  if (isFirstView && !readTabUrl() && isOwnHost(document.referrer)) urls.push(document.referrer);
  return urls.map(tagsIn).find(Boolean);
}
