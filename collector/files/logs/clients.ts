import { memoizeText } from '../../../support/memo.js';
import { readAddress } from './addresses.js';
import { plainKey } from './fields.js';
import type { Request } from './request.js';

/** Headers in which a proxy names its client. A CDN's own comes first, since visitors cannot forge it. */
const HEADERS = [
  /(?:connecting|trueclient|fastlyclient|flyclient|azureclient)ip(?:v6)?$|vieweraddress$/,
  /forwarded(?:for)?$|xff$|originalip$/,
  /(?:real|client|visitor)ip$|externaladdress$/,
];
const NO_HEADER = HEADERS.length;
/** How much more often than the connecting address a visitor's may be shared by several browsers. */
const SHARING_MARGIN = 0.2;

const rankOf = memoizeText((name) => {
  const rank = HEADERS.findIndex((header) => header.test(plainKey(name)));
  return rank < 0 ? NO_HEADER : rank;
}, 100_000);

export const isClientHeader = (name: string): boolean => rankOf(name) < NO_HEADER;

/** What one field held over many lines. */
class Column {
  readonly agentsByAddress = new Map<string, Set<string | undefined>>();
  readonly ports = new Set<string | undefined>();

  add(text: string, agent: string | undefined): void {
    const { ip, port } = readAddress(text) ?? { ip: text };
    this.agentsByAddress.set(ip, (this.agentsByAddress.get(ip) ?? new Set()).add(agent));
    this.ports.add(port);
  }

  get size(): number {
    return this.agentsByAddress.size;
  }

  /** The part of its addresses that several browsers share, as they do a server's. */
  get sharing(): number {
    return [...this.agentsByAddress.values()].filter(({ size }) => size > 1).length / this.size;
  }

  /** A server listens on one port, where each of a visitor's connections has its own. */
  get hasFixedPorts(): boolean {
    return !this.ports.has(undefined) && this.ports.size <= Math.ceil(this.size / 2);
  }
}

/** Decides which of a log's fields is the visitor, by what its first requests hold in each. */
export class ClientFinder {
  /** By field that is no known header: the lower, the more it is like the visitor's. Infinity for a server's. */
  private readonly ranks = new Map<string, number>();

  constructor(head: Request[]) {
    const columns = new Map<string, { own: Column; peers: Column }>();
    for (const { address, agent, otherAddresses = [] } of head) {
      for (const { name, text } of otherAddresses) {
        const column = columns.get(name) ?? { own: new Column(), peers: new Column() };
        columns.set(name, column);
        column.own.add(text, agent);
        column.peers.add(address, agent);
      }
    }
    for (const [name, { own, peers }] of columns) {
      if (isClientHeader(name)) continue;
      const namesServers =
        own.hasFixedPorts ||
        (own.size === 1 && peers.size > 1) ||
        own.sharing > peers.sharing + SHARING_MARGIN;
      this.ranks.set(name, namesServers ? Infinity : NO_HEADER + 1 / own.size);
    }
  }

  addressOf({ address, otherAddresses }: Request): string {
    if (!otherAddresses && !address.includes(':') && !address.includes(',')) return address;
    const peer = readAddress(address);
    let [client, bestRank] = [peer?.ip ?? address, Infinity];
    for (const { name, text } of otherAddresses ?? []) {
      const { ip, port, isInternal } = readAddress(text)!;
      // Behind a public address, an internal one is a server of the site's or a desk in some office.
      if (isInternal && peer?.isInternal === false) continue;
      const rank = this.ranks.get(name) ?? rankOf(name);
      // Of a field that first shows later, only a port tells.
      if (rank < bestRank && !(rank === NO_HEADER && port)) [client, bestRank] = [ip, rank];
    }
    return client;
  }
}
