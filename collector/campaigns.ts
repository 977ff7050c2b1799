import { CAMPAIGN_TAG } from '../contract/beacon.js';
import { channelOfMedium, knownSourceName } from '../contract/channel.js';
import { LIMITS } from '../contract/limits.js';
import { TOKEN_MARK } from '../contract/page/redact.js';
import type { Attribution } from '../contract/session.js';
import { cleanText } from './text.js';

/** What an address says of the campaign that led to it. */
export interface Tags extends Attribution {
  /** Whose advertisement was clicked. The click's id is not kept. */
  advertiser?: string;
}

/** Whose the click ids in `CAMPAIGN_TAG` are. Facebook adds `fbclid` to every link, so it is not among them. */
const CLICK_IDS = new Map([
  ['gclid', 'google.com'],
  ['gbraid', 'google.com'],
  ['wbraid', 'google.com'],
  ['dclid', 'google.com'],
  ['msclkid', 'bing.com'],
  ['ttclid', 'tiktok.com'],
  ['twclid', 'x.com'],
  ['li_fat_id', 'linkedin.com'],
  ['rdt_cid', 'reddit.com'],
  ['sccid', 'snapchat.com'],
  ['yclid', 'yandex.com'],
]);
/** What analytics tools write where there is none. */
const NOTHING = /^\(?(?:direct|none|not set)\)?$|^\((?:organic|referral)\)$/;

export function cleanTag(text: string | null | undefined): string | undefined {
  const tag = text ? cleanText(text, LIMITS.sourceLength)?.toLowerCase() : undefined;
  if (!tag || NOTHING.test(tag)) return undefined;
  // An app's name, such as Google's `googlequicksearchbox`, may look like a code.
  return (tag.includes(TOKEN_MARK) && knownSourceName(text!)) || tag;
}

export function readTags(address: string): Tags | undefined {
  if (!address.includes('=')) return undefined;
  let tags: Tags | undefined;
  for (const [, spelled, value] of address.matchAll(CAMPAIGN_TAG)) {
    const name = spelled.toLowerCase();
    tags ??= {};
    if (CLICK_IDS.has(name)) tags.advertiser ??= CLICK_IDS.get(name);
    else tags[name.split('_')[1] as keyof Attribution] ??= cleanTag(new URLSearchParams(`=${value}`).get(''));
  }
  return tags;
}

/** Each of the first's, and the second's where it has none. */
export function mergeTags(first: Tags | undefined, second: Tags | undefined): Tags | undefined {
  if (!first || !second) return first ?? second;
  return {
    source: first.source ?? second.source,
    medium: first.medium ?? second.medium,
    campaign: first.campaign ?? second.campaign,
    advertiser: first.advertiser ?? second.advertiser,
  };
}

/** A click id shows that the click was paid for, unless the medium names a channel, as when the link was mailed on. */
export const mediumOf = ({ medium, advertiser }: Tags): string | undefined =>
  advertiser && !channelOfMedium(medium) ? 'cpc' : medium;
