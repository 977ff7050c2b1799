import { basename } from 'node:path';
import type { PageRules } from '../../contract/page/index.js';
import type { Intake } from '../../contract/session.js';
import { UserError } from '../../support/errors.js';
import { detect, LINES_TO_DETECT, UnknownFormat } from './detect.js';
import { hashOf, type Trail, Trails } from './hits.js';
import { type Input, listInputs } from './inputs.js';
import { DAMAGED, LAYOUT, Ledger } from './line-counts.js';
import { readLines } from './lines.js';
import { putInOrder } from './order.js';
import type { FileContext, FormatOptions, LineReader } from './reader.js';
import { type Outcome, VisitMaker, type VisitOptions } from './sessions.js';

/** What the files leave unsaid is learned from whole visitors, up to about this many hits. */
const SAMPLE_HITS = 100_000;
const MAX_DAMAGED_SHARE = 0.8;
const DUPLICATE = 'in-another-file';
const HITS_A_BATCH = 4000;

export interface ReadOptions extends FormatOptions {
  /** `totalBytes` is unknown for a pipe. */
  onProgress?(progress: { bytes: number; totalBytes?: number; lines: number }): void;
  /** Bytes of hits that are held in memory before they move to a temporary file. */
  memoryBudget?: number;
}

/** Files that have been read, but not yet cut into sessions. */
export interface Reading {
  ledger: Ledger;
  trails: Trails;
}

async function readInput(
  input: Input,
  context: FileContext,
  onBytes: (bytes: number) => void,
): Promise<void> {
  const { ledger, options } = context;
  const damagedBefore = ledger.dropped[DAMAGED] ?? 0;
  const layoutBefore = ledger.dropped[LAYOUT] ?? 0;
  let reader: LineReader | undefined;
  let head: string[] = [];
  let count = 0;
  const feed = (lines: string[]) => {
    reader ??= detect(lines.slice(0, LINES_TO_DETECT), context);
    ledger.lines += lines.length;
    for (const line of lines) reader.read(line, ++count);
  };
  for await (const lines of readLines(input, { encoding: options.encoding, onBytes })) {
    if (reader) feed(lines);
    else if ((head = head.concat(lines)).length >= LINES_TO_DETECT) feed(head);
  }
  if (!reader && head.some((line) => line.trim())) feed(head);
  if (!reader) {
    // A log that has just been rotated is empty.
    ledger.lines += head.length;
    return ledger.drop(LAYOUT, head.length);
  }
  reader.end?.();
  ledger.files.push({ name: input.name, format: reader.format, lines: count });
  const damaged = (ledger.dropped[DAMAGED] ?? 0) - damagedBefore;
  const records = count - ((ledger.dropped[LAYOUT] ?? 0) - layoutBefore);
  if (damaged > MAX_DAMAGED_SHARE * records) {
    const { line, cause, text } = ledger.firstDamaged.get(input.name)!;
    throw new UserError(
      `Most of ${input.name} cannot be read, from line ${line}, where ${cause}: ${text}; check the file, or describe it with --column or --log-format.`,
    );
  }
}

/** Reads logs and tables, in any mix and any order. */
export async function readFiles(paths: readonly string[], options: ReadOptions = {}): Promise<Reading> {
  const inputs = await listInputs(paths);
  const ledger = new Ledger();
  const trails = new Trails(options.memoryBudget);
  const isSized = inputs.every(({ bytes }) => bytes !== undefined);
  const totalBytes = isSized ? inputs.reduce((sum, { bytes }) => sum + bytes!, 0) : undefined;
  let bytes = 0;
  const onBytes = (more: number) =>
    options.onProgress?.({ bytes: (bytes += more), totalBytes, lines: ledger.lines });
  const unknown: { name: string; error: UnknownFormat }[] = [];
  for (const input of inputs) {
    try {
      await readInput(input, { file: input.name, options, ledger, trails }, onBytes);
    } catch (error) {
      // Error logs and notes share a folder with access logs.
      if (!(error instanceof UnknownFormat && input.foundInFolder)) throw error;
      unknown.push({ name: input.name, error });
    }
  }
  if (ledger.files.length === 0) {
    throw (
      unknown[0]?.error ??
      new UserError(
        `${inputs.length > 1 ? 'Every file' : inputs[0].name} is empty; give a log or a CSV file of page views.`,
      )
    );
  }
  if (unknown.length > 0) {
    const names = unknown
      .slice(0, 5)
      .map(({ name }) => basename(name))
      .join(', ');
    ledger.notice(
      `Passed over, as in no known format: ${names}${unknown.length > 5 ? ` and ${unknown.length - 5} more` : ''}.`,
    );
  }
  return { ledger, trails };
}

export interface Sessionized {
  ledger: Ledger;
  /** Whole visitors, many at a time. It can be walked once, and the counts are complete when it has been. */
  batches: Iterable<Outcome[]>;
  /** What names these files' pages in a crawl or a pages file. */
  rules: PageRules;
  learnedParameters: string[];
  /** For a report, which others may see. */
  intake: () => Intake;
  /** For the user's terminal: these may quote a line, with its client's address. */
  warnings: () => string[];
}

/** Cuts what was read into sessions. */
export function sessionize({ ledger, trails }: Reading, options: VisitOptions): Sessionized {
  const groups = trails.drain();
  let held: Trail[] = [];
  for (let hits = 0; hits < SAMPLE_HITS;) {
    const group = groups.next();
    if (group.done) break;
    held = held.concat(group.value);
    for (const trail of group.value) hits += trail.hits.length;
  }
  const sample = sampleOf(held);
  for (const trail of sample) ledger.drop(DUPLICATE, putInOrder(trail));
  const maker = new VisitMaker(sample, ledger, options);

  function* batches(): Generator<Outcome[]> {
    let batch: Outcome[] = [];
    let hits = 0;
    for (const source of [[held], groups]) {
      for (const group of source) {
        for (const trail of group.splice(0)) {
          if (trail.hits.length === 0) continue;
          ledger.drop(DUPLICATE, putInOrder(trail));
          batch.push(maker.outcomeOf(trail));
          if ((hits += trail.hits.length) < HITS_A_BATCH) continue;
          yield batch;
          [batch, hits] = [[], 0];
        }
      }
    }
    ledger.drop('crawler', trails.floodHits);
    yield batch;
  }

  return {
    ledger,
    batches: batches(),
    rules: maker.namer.rules,
    learnedParameters: maker.namer.learnedParameters,
    warnings: () => [...ledger.warnings({ quote: true }), ...maker.warnings],
    intake: () => ({
      dropped: Object.fromEntries(
        Object.entries(ledger.dropped)
          .filter(([reason]) => reason !== LAYOUT)
          .sort(([, a], [, b]) => b - a),
      ),
      droppedParameters: maker.droppedParameters,
      warnings: [...ledger.warnings({ quote: false }), ...maker.warnings],
    }),
  };
}

/** Chosen by a hash of the visitor, so that the order of the files makes no difference. */
function sampleOf(trails: Trail[]): Trail[] {
  const share = SAMPLE_HITS / trails.reduce((sum, { hits }) => sum + hits.length, 1);
  return share >= 1 ? trails : trails.filter(({ key }) => hashOf(key, 1) < share * 2 ** 32);
}
