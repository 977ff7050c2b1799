import ipaddr from 'ipaddr.js';
import { isIP, isIPv4 } from 'node:net';
export interface Sender {
  /** One host: an IPv4 address or an IPv6 /64. It is never stored or logged. */
  host: string;
  /** The masked address: a /24 or a /48. */
  network?: string;
  isLoopback: boolean;
}

/** Some load balancers add the client's port. */
export function withoutPort(address: string): string {
  return address.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
}

export function senderAt(forwarded: string): Sender {
  const address = forwarded.includes(':')
    ? withoutPort(forwarded).replace(/^::ffff:(?=\d+\.)/i, '')
    : forwarded;
  if (isIPv4(address)) {
    const network = `${address.slice(0, address.lastIndexOf('.'))}.0`;
    return { host: address, network, isLoopback: address.startsWith('127.') };
  }
  if (!isIP(address) || !ipaddr.isValid(address)) return { host: 'unknown', isLoopback: false };
  const parsed = ipaddr.IPv6.parse(address);
  if (parsed.isIPv4MappedAddress()) return senderAt(parsed.toIPv4Address().toString());
  const prefix = (groups: number) =>
    new ipaddr.IPv6(parsed.parts.map((part, index) => (index < groups ? part : 0))).toString();
  return { host: prefix(4), network: prefix(3), isLoopback: parsed.range() === 'loopback' };
}

/** The masked address, or the text itself where that is no address. */
export const networkOf = (address: string): string => senderAt(address).network ?? address;
