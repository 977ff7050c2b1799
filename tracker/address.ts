import { COMMON_PARAMETERS, NAMELESS } from '../contract/beacon.js';
import { matchesPattern, splitPatterns } from '../contract/page/patterns.js';
import { siteParameters } from './send.js';
import { settings } from './settings.js';

const MAX_URL_LENGTH = 2000;

/** A fragment stays only where it is a route, such as `#/cart`. */
export const withoutAnchor = (url: string) => url.replace(/#(?!!?\/).*/, '').slice(0, MAX_URL_LENGTH);

export const currentUrl = () => withoutAnchor(location.href);

export const withoutWww = (host: string) => host.replace(/^www\./, '');

/** As at the collector, the scheme and `www.` make no other site. */
export const isOwnHost = (url: string) => withoutWww(url.split('/')[2] || '') === withoutWww(location.host);

const namesPage = (parameter: string) =>
  COMMON_PARAMETERS.test(parameter) || siteParameters.includes(parameter.toLowerCase());

const pageIdentity = (url: string) =>
  url
    .replace(/[?&]([^=&#]*)([^&#]*)/g, (_, name: string, value: string) =>
      namesPage(name) || (!value && namesPage(NAMELESS)) ? name + value : '',
    )
    .replace(/[/#!]+$/, '');

/** Says whether a change of address is worth a beacon. What page it is, the collector decides. */
export const isSamePage = (one: string, other: string) => pageIdentity(one) === pageIdentity(other);

export const isExcluded = (url: string) => matchesPattern(url, splitPatterns(settings.exclude || ''));
