import type { Client, Device, View } from '../../contract/session.js';
import { hashOf } from '../../support/hash.js';
import type { Tags } from '../campaigns.js';
import type { EventFacts } from '../events.js';
import { Spill } from './spill.js';

/** A request that may be a page view or an event. Its page is named only once every file has been seen. */
export interface Hit {
  time: number;
  /** A path with its query, after the host where the file gives one: `example.com/a?b`. An event's may be empty. */
  url: string;
  referrer?: string;
  notFound?: boolean;
  /** What a table says of the view besides. */
  details?: HitDetails;
  event?: HitEvent;
  /** Set until the visitor's other hits have shown whether it is a view; see `prefetches.ts`. */
  background?: Background;
  /** Tells the files apart, and the services that share one. */
  file: number;
}

export interface Background {
  /** A router's `fetch` may be for a click. An `asset` is never a view, but shows which page was open. */
  kind: 'prefetch' | 'fetch' | 'asset';
  token?: string;
}

/** As the file tells of it, not yet cleaned. */
export interface HitEvent extends EventFacts {
  /** The hit's URL is the file that was downloaded, and its referrer is the page. */
  isUrlTheFile?: boolean;
}

export const isView = ({ event }: Hit): boolean => !event;

export interface HitDetails extends Pick<View, 'from' | 'title' | 'engagedMs' | 'prefetches' | 'prefetched'> {
  tags?: Tags;
  /** The row is Trailcast's own export, so its URL is a page's name already. */
  isNamed?: boolean;
}

/** A log's `client` may be a robot. A table's `visitor` is a person, and its `session` is one visit. */
export type VisitorKind = 'client' | 'visitor' | 'session';

/** All that one visitor did, in the order it was read. */
export interface Visitor {
  kind: VisitorKind;
  key: string;
  device?: Device;
  traits?: Omit<Client, 'device'>;
  hits: Hit[];
  /** What its other requests gave away; see `robots.ts`. */
  signs?: number[];
  /** When it first loaded an asset that a page asks for, which the site's icon is not. */
  firstAssetAt?: number;
  /** Hashes of a few paths that gave it no page: redirects, errors and form posts. */
  refusals?: number[];
}

const MAX_REFUSALS = 4;

/** Keeps the smallest, so that the order of the lines makes no difference. */
export function addRefusal(visitor: Visitor, refusal: number): void {
  const { refusals = [] } = visitor;
  if (refusals.includes(refusal) || refusal > refusals[MAX_REFUSALS - 1]) return;
  visitor.refusals = [...refusals, refusal].sort((a, b) => a - b).slice(0, MAX_REFUSALS);
}

const PARTITIONS = 256;
/** Rough sizes on the heap. */
const VISITOR_BYTES = 350;
const HIT_BYTES = 100;
const TEXT_BYTES = 80;
const DEFAULT_BUDGET = 48 << 20;
/** A client with this many views in one stretch of a log is a flood, and is not worth memory. */
const FLOOD_HITS = 20_000;

/** V8 keeps a whole chunk of the file alive for as long as a slice of it is; a copy lets it go. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

const partitionOf = (visitor: Visitor) => hashOf(visitor.key) % PARTITIONS;

class VisitorIndex {
  readonly all: Visitor[] = [];
  readonly byKind: Record<VisitorKind, Map<string, Visitor>> = {
    client: new Map(),
    visitor: new Map(),
    session: new Map(),
  };

  add(visitor: Visitor): Visitor {
    this.byKind[visitor.kind].set(visitor.key, visitor);
    this.all.push(visitor);
    return visitor;
  }
}

/**
 * Groups hits by visitor in bounded memory. Past its budget it moves them to a temporary file, split
 * by a hash of the visitor, so that files may be of any size and come in any order.
 */
export class HitsByVisitor {
  /** The span of all hits. */
  from = Infinity;
  to = -Infinity;
  firstViewAt = Infinity;
  floodHits = 0;
  readonly kinds = new Set<VisitorKind>();
  /** Some hit was fetched in the background. */
  hasFetches = false;
  /** Some log is of a server that ignores the letter case of paths. */
  ignoresCase = false;
  private index = new VisitorIndex();
  private last?: Visitor;
  private texts = new Map<string, string>();
  private bytes = 0;
  private spill?: Spill<Visitor[]>;
  private readonly floods = new Set<string>();

  constructor(private readonly budget = DEFAULT_BUDGET) {}

  of(kind: VisitorKind, key: string): Visitor {
    if (this.bytes > this.budget) this.moveToDisk();
    if (this.last?.key === key && this.last.kind === kind) return this.last;
    this.last = this.index.byKind[kind].get(key);
    if (this.last) return this.last;
    this.kinds.add(kind);
    this.bytes += VISITOR_BYTES + key.length;
    return (this.last = this.index.add({
      kind,
      key: detached(key),
      device: undefined,
      traits: undefined,
      hits: [],
      signs: undefined,
      firstAssetAt: undefined,
      refusals: undefined,
    }));
  }

  add(visitor: Visitor, hit: Hit): void {
    visitor.hits.push(hit);
    this.bytes += hit.details || hit.event ? 2 * HIT_BYTES : HIT_BYTES;
    if (hit.time < this.from) this.from = hit.time;
    if (hit.time < this.firstViewAt && !hit.event) this.firstViewAt = hit.time;
    if (hit.time > this.to) this.to = hit.time;
  }

  /** One copy of a text for all the hits that carry it. */
  shared(text: string): string {
    let copy = this.texts.get(text);
    if (copy === undefined) {
      copy = detached(text);
      this.texts.set(copy, copy);
      this.bytes += TEXT_BYTES + text.length;
    }
    return copy;
  }

  /** Hands over every visitor, whole, in groups that are each a fair sample of the visitors. */
  *drain(): Generator<Visitor[]> {
    if (!this.spill) {
      const { all } = this.index;
      this.clear();
      yield all;
      return;
    }
    this.moveToDisk();
    try {
      for (let partition = 0; partition < PARTITIONS; partition++) yield this.readBack(this.spill, partition);
    } finally {
      this.spill.close();
    }
  }

  private readBack(spill: Spill<Visitor[]>, partition: number): Visitor[] {
    const index = new VisitorIndex();
    for (const pieces of spill.read(partition)) {
      for (const piece of pieces) {
        if (this.dropIfFlood(piece)) continue;
        const visitor = index.byKind[piece.kind].get(piece.key) ?? index.add(piece);
        if (visitor === piece) continue;
        for (const hit of piece.hits) visitor.hits.push(hit);
        for (const sign of piece.signs ?? []) (visitor.signs ??= []).push(sign);
        if (piece.signs) visitor.signs!.sort((a, b) => a - b);
        for (const refusal of piece.refusals ?? []) addRefusal(visitor, refusal);
        if ((piece.firstAssetAt ?? Infinity) < (visitor.firstAssetAt ?? Infinity))
          visitor.firstAssetAt = piece.firstAssetAt;
        visitor.device ??= piece.device;
        visitor.traits ??= piece.traits;
      }
    }
    return index.all;
  }

  private dropIfFlood({ kind, key, hits }: Visitor): boolean {
    if (kind !== 'client') return false;
    if (hits.length > FLOOD_HITS) this.floods.add(key);
    if (!this.floods.has(key)) return false;
    this.floodHits += hits.length;
    return true;
  }

  private moveToDisk(): void {
    const partitions = Array.from({ length: PARTITIONS }, (): Visitor[] => []);
    for (const visitor of this.index.all) {
      if (!this.dropIfFlood(visitor)) partitions[partitionOf(visitor)].push(visitor);
    }
    this.spill ??= new Spill();
    for (const [partition, visitors] of partitions.entries()) this.spill.write(partition, visitors);
    this.clear();
  }

  private clear(): void {
    this.index = new VisitorIndex();
    this.texts = new Map();
    this.last = undefined;
    this.bytes = 0;
  }
}
