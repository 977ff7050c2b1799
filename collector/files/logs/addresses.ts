import ipaddr from 'ipaddr.js';
import { isIP } from 'node:net';
import { memoizeText } from '../../../support/memo.js';
import { withoutPort } from '../../address.js';
import type { AddressField } from './request.js';

/** A quick look that passes over nearly every other field. */
const START_OF_ADDRESS = /^(?:for=|unknown, ?|["[]){0,3}(?:\d{1,3}\.\d{1,3}\.\d|[\da-f]{0,4}:[\da-f]{0,4}:)/i;
const INTERNAL = new Set([
  'private',
  'loopback',
  'linkLocal',
  'uniqueLocal',
  'carrierGradeNat',
  'unspecified',
]);
const MAX_LIST_LENGTH = 500;

interface LoggedAddress {
  ip: string;
  port?: string;
  /** It means nothing outside its own network. */
  isInternal: boolean;
}

function toAddress(entry: string): LoggedAddress | undefined {
  // As the `Forwarded` header spells it: for="[2001:db8::1]:4711";proto=https
  const text = entry.trim().replace(/^for=|\\?"|;.*/gi, '');
  const bare = withoutPort(text);
  if (!isIP(bare) || !ipaddr.isValid(bare)) return undefined;
  const parsed = ipaddr.process(bare);
  return {
    ip: parsed.kind() === 'ipv4' ? parsed.toString() : bare,
    port: bare === text ? undefined : /:(\d+)$/.exec(text)?.[1],
    isInternal: INTERNAL.has(parsed.range()),
  };
}

/** The sender in an address or a list of them. Proxies append theirs, and an office's puts an internal one first. */
export const readAddress = memoizeText((list): LoggedAddress | null => {
  const addresses = list
    .slice(0, MAX_LIST_LENGTH)
    .split(/,(?:\+|%20)?|%2C(?:\+|%20)?/i)
    .map(toAddress);
  return addresses.find((address) => address?.isInternal === false) ?? addresses.find(Boolean) ?? null;
}, 2_000_000);

export const isAddress = (text: string): boolean => START_OF_ADDRESS.test(text) && readAddress(text) !== null;

/** The fields so far, with this one if it holds an address. */
export function withAddress(
  fields: AddressField[] | undefined,
  name: string,
  text: string | undefined,
): AddressField[] | undefined {
  return text && isAddress(text) ? [...(fields ?? []), { name, text }] : fields;
}
