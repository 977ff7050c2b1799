import { COMMON_PARAMETERS } from '../contract/beacon.js';
import { siteParameters } from './send.js';

/** A fragment stays only where it is a route, such as `#/cart`. */
export const trimmed = (url: string) => url.replace(/#(?!!?\/).*/, '').slice(0, 2000);

const identity = (url: string) =>
  url
    .replace(/[?&]([^=&#]*)([^&#]*)/g, (_, name: string, value: string) =>
      COMMON_PARAMETERS.test(name) || siteParameters.includes(name.toLowerCase()) ? name + value : '',
    )
    .replace(/[/#!]+$/, '');

/** Says whether a change of address is worth a beacon. What page it is, the collector decides. */
export const isSamePage = (one: string, other: string) => identity(one) === identity(other);
