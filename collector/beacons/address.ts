import ipaddr from 'ipaddr.js';
import type { IncomingMessage } from 'node:http';
import { isIP, isIPv4 } from 'node:net';
import proxyaddr from 'proxy-addr';
import { UserError } from '../../support/errors.js';
import { memoize } from '../../support/memo.js';

/** Whether the address, so many hops before the collector, is a proxy whose word is believed. */
export type Trust = (address: string, hop: number) => boolean;

export interface Sender {
  /** One host: an IPv4 address or an IPv6 /64. It is never stored or logged. */
  host: string;
  /** The masked address: a /24 or a /48. */
  network?: string;
  isLoopback: boolean;
}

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

/** Some load balancers add the client's port. */
function withoutPort(address: string): string {
  return address.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
}

function describe(forwarded: string): Sender {
  const address = forwarded.includes(':')
    ? withoutPort(forwarded).replace(/^::ffff:(?=\d+\.)/i, '')
    : forwarded;
  if (isIPv4(address)) {
    const network = `${address.slice(0, address.lastIndexOf('.'))}.0`;
    return { host: address, network, isLoopback: address.startsWith('127.') };
  }
  if (!isIP(address) || !ipaddr.isValid(address)) return { host: 'unknown', isLoopback: false };
  const parsed = ipaddr.IPv6.parse(address);
  if (parsed.isIPv4MappedAddress()) return describe(parsed.toIPv4Address().toString());
  const prefix = (groups: number) =>
    new ipaddr.IPv6(parsed.parts.map((part, index) => (index < groups ? part : 0))).toString();
  return { host: prefix(4), network: prefix(3), isLoopback: parsed.range() === 'loopback' };
}

export function senderOf(request: IncomingMessage, trust: Trust): Sender {
  return describe(proxyaddr(request, trust) ?? '');
}
