import type { IncomingMessage } from 'node:http';
import proxyaddr from 'proxy-addr';
import { UserError } from '../../support/errors.js';
import { memoize } from '../../support/memo.js';
import { type Sender, senderAt, withoutPort } from '../address.js';

/** Whether the address, so many hops before the collector, is a proxy whose word is believed. */
export type Trust = (address: string, hop: number) => boolean;

/** Takes a number of hops, or a list of addresses, ranges and the names `loopback` and `uniquelocal`. */
export function parseTrust(setting = '0'): Trust {
  if (/^\d*$/.test(setting)) return (_, hop) => hop < Number(setting);
  try {
    const isListed = proxyaddr.compile(setting.split(',').map((entry) => entry.trim()));
    const remembered = memoize((address) => isListed(withoutPort(address), 0), 1_000_000);
    return (address) => remembered(address ?? '', isListed);
  } catch {
    throw new UserError(
      `The trusted proxies "${setting}" are not valid; give a number of hops, or a list such as loopback,10.0.0.0/8.`,
    );
  }
}

export function senderOf(request: IncomingMessage, trust: Trust): Sender {
  return senderAt(proxyaddr(request, trust) ?? '');
}
