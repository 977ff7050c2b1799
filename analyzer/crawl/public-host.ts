import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';

export const isPublicAddress = (address: string): boolean => ipaddr.process(address).range() === 'unicast';

/** Where a host is, if that is on the open internet alone, and not on this machine or its network. */
export async function publicAddressesOf({ hostname }: URL): Promise<LookupAddress[] | undefined> {
  const addresses = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true }).catch(() => undefined);
  return addresses?.every(({ address }) => isPublicAddress(address)) ? addresses : undefined;
}
