import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, UserError } from '../../support/errors.js';
import { Interner } from '../../support/interner.js';
import type { Hit, Visitor } from './hits.js';

/** Addresses that are met first are written as numbers, up to this many characters of them. */
const NUMBERED_CHARACTERS = 2_000_000;

/** A text, its number, or null for none. */
type Text = string | number | null;
/** Most hits have nothing more. */
type SpilledHit = [time: number, url: Text, referrer: Text, file: number, rest?: Partial<Hit>];
type SpilledVisitor = Omit<Visitor, 'hits'> & { hits: SpilledHit[] };

/** Visitors set aside on disk, by partition. The file has no name, so even a kill leaves nothing behind. */
export class Spill {
  private readonly texts = new Interner();
  private characters = 0;
  private file?: number;
  private size = 0;
  private readonly extents: [position: number, length: number][][] = [];

  write(partition: number, visitors: Visitor[]): void {
    const spilled = visitors.map((visitor) => ({ ...visitor, hits: visitor.hits.map(this.shorten) }));
    const bytes = Buffer.from(JSON.stringify(spilled));
    try {
      writeFileSync((this.file ??= openNameless()), bytes);
    } catch (error) {
      throw new UserError(
        `Cannot write a temporary file in ${tmpdir()} (${messageOf(error)}); make room there, or set TMPDIR.`,
      );
    }
    (this.extents[partition] ??= []).push([this.size, bytes.length]);
    this.size += bytes.length;
  }

  *read(partition: number): Generator<Visitor[]> {
    for (const [position, length] of this.extents[partition] ?? []) {
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.file!, bytes, 0, length, position);
      yield (JSON.parse(bytes.toString()) as SpilledVisitor[]).map(
        ({ kind, key, device, traits, hits, signs, firstAssetAt, refusals }) =>
          ({
            kind,
            key,
            device,
            traits,
            hits: hits.map(this.restore),
            signs,
            firstAssetAt,
            refusals,
          }) satisfies Record<keyof Visitor, unknown>,
      );
    }
  }

  private numberOf(text: string | undefined): Text {
    if (text === undefined) return null;
    return (
      this.texts.find(text) ??
      ((this.characters += text.length) < NUMBERED_CHARACTERS ? this.texts.idOf(text) : text)
    );
  }

  private textOf(text: Text): string | undefined {
    return typeof text === 'number' ? this.texts.names[text] : (text ?? undefined);
  }

  private readonly shorten = ({
    time,
    url,
    referrer,
    file,
    notFound,
    details,
    event,
    background,
  }: Hit): SpilledHit => {
    const hit: SpilledHit = [time, this.numberOf(url), this.numberOf(referrer), file];
    if (notFound || details || event || background) hit[4] = { notFound, details, event, background };
    return hit;
  };

  private readonly restore = ([time, url, referrer, file, rest]: SpilledHit): Hit =>
    ({
      time,
      url: this.textOf(url)!,
      referrer: this.textOf(referrer),
      notFound: rest?.notFound,
      details: rest?.details,
      event: rest?.event,
      background: rest?.background,
      file,
    }) satisfies Record<keyof Hit, unknown>;

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }
}

function openNameless(): number {
  const path = join(tmpdir(), `trailcast-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}
