import { hashOf } from '../../support/hash.js';
import { addRefusal, detached, type Hit, type Visitor, type VisitorKind } from './hits.js';
import { Spill } from './spill.js';

const PARTITIONS = 256;
/** Rough sizes on the heap. */
const VISITOR_BYTES = 350;
const HIT_BYTES = 100;
const TEXT_BYTES = 80;
const DEFAULT_BUDGET = 48 << 20;
/** A client with this many views in one stretch of a log is a flood, and is not worth memory. */
const FLOOD_HITS = 20_000;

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
  private spill?: Spill;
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

  private readBack(spill: Spill, partition: number): Visitor[] {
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
