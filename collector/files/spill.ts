import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, UserError } from '../../support/errors.js';

/** Values set aside on disk, by partition. The file has no name, so even a kill leaves nothing behind. */
export class Spill<Value> {
  private file?: number;
  private size = 0;
  private readonly extents: [position: number, length: number][][] = [];

  write(partition: number, value: Value): void {
    const bytes = Buffer.from(JSON.stringify(value));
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

  *read(partition: number): Generator<Value> {
    for (const [position, length] of this.extents[partition] ?? []) {
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.file!, bytes, 0, length, position);
      yield JSON.parse(bytes.toString()) as Value;
    }
  }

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
