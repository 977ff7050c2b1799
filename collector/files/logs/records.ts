import { parseObject } from './json.js';

const MAX_LENGTH = 1 << 20;
/** Container runtimes cut a long line into pieces of 16 KB, or of half that. */
const SHORTEST_PIECE = 8000;
const CRI_PIECE = /^\S+ std(?:out|err) ([PF]) /;

/** Joins the lines over which one record is spread: a long line's pieces, or JSON laid out for reading. */
export class RecordJoiner {
  private open?: { text: string; lastLine?: RegExp };
  private readonly isIndented: boolean;

  constructor(head: string[]) {
    this.isIndented = /^\s*[[{]\s*$/.test(head.find((line) => line.trim()) ?? '');
  }

  /** The record that this line ends, if it ends one. */
  add(line: string): string | undefined {
    const record = this.isIndented ? this.addIndented(line) : this.addPiece(line);
    if (!this.open || this.open.text.length < MAX_LENGTH) return record;
    return this.close();
  }

  private addIndented(line: string): string | undefined {
    if (!this.open) {
      const indent = /^([ \t]*)\{\s*$/.exec(line)?.[1];
      if (indent === undefined) return /^\s*[[\]]\s*$/.test(line) ? undefined : line;
      this.open = { text: '', lastLine: new RegExp(`^${indent}\\}`) };
    }
    this.open.text += line.trim();
    return this.open.lastLine!.test(line) ? this.close() : undefined;
  }

  private addPiece(line: string): string | undefined {
    if (!this.open && line.length < SHORTEST_PIECE) return line;
    const cri = CRI_PIECE.exec(line);
    const docker = line.startsWith('{"log":') ? parseObject(line)?.log : undefined;
    if (!cri && typeof docker !== 'string') {
      this.close();
      return line;
    }
    const piece = cri ? line.slice(this.open ? cri[0].length : 0) : (docker as string);
    this.open = { text: (this.open?.text ?? '') + piece };
    if (cri) return cri[1] === 'F' ? this.close() : undefined;
    return piece.endsWith('\n') ? JSON.stringify({ log: this.close() }) : undefined;
  }

  private close(): string | undefined {
    const text = this.open?.text;
    this.open = undefined;
    return text;
  }
}

export function recordsOf(head: string[]): string[] {
  const joiner = new RecordJoiner(head);
  return head.flatMap((line) => joiner.add(line) ?? []);
}
