import { basename } from 'node:path';
import type { PageRules } from '../../contract/page/index.js';
import type { Intake } from '../../contract/session.js';
import { UserError } from '../../support/errors.js';
import { hashOf } from '../../support/hash.js';
import { counted } from '../../support/spelling.js';
import { Sightings } from '../sightings.js';
import { Packed } from './bytes.js';
import { detect, LINES_TO_DETECT, UnknownFormat } from './detect.js';
import type { Visitor } from './hits.js';
import { type InputFile, listInputs } from './inputs.js';
import { DAMAGED, LAYOUT, LineCounts } from './line-counts.js';
import { readLines } from './lines.js';
import { putInOrder } from './order.js';
import { withoutPrefetches } from './prefetches.js';
import type { FileContext, FormatOptions, LineReader } from './reader.js';
import { SessionMaker, type SessionOptions, type VisitorSessions } from './sessions.js';
import { HitsByVisitor } from './visitors.js';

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
  lineCounts: LineCounts;
  visitors: HitsByVisitor;
}

async function readInput(
  input: InputFile,
  context: FileContext,
  onBytes: (bytes: number) => void,
): Promise<void> {
  const { lineCounts, options } = context;
  const damagedBefore = lineCounts.dropped.of(DAMAGED);
  const layoutBefore = lineCounts.dropped.of(LAYOUT);
  let reader: LineReader | undefined;
  let head: string[] = [];
  let count = 0;
  const feed = (lines: string[]) => {
    reader ??= detect(lines.slice(0, LINES_TO_DETECT), context);
    lineCounts.lines += lines.length;
    for (const line of lines) reader.read(line, ++count);
  };
  for await (const lines of readLines(input, { encoding: options.encoding, onBytes })) {
    if (reader) feed(lines);
    else if ((head = head.concat(lines)).length >= LINES_TO_DETECT) feed(head);
  }
  if (!reader && head.some((line) => line.trim())) feed(head);
  if (!reader) {
    // A log that has just been rotated is empty.
    lineCounts.lines += head.length;
    return lineCounts.dropped.add(LAYOUT, head.length);
  }
  reader.end?.();
  lineCounts.files.push({ name: input.name, format: reader.format, lines: count });
  const damaged = lineCounts.dropped.of(DAMAGED) - damagedBefore;
  const records = count - (lineCounts.dropped.of(LAYOUT) - layoutBefore);
  if (damaged > MAX_DAMAGED_SHARE * records) {
    const { line, cause, text } = lineCounts.firstDamaged.get(input.name)!;
    throw new UserError(
      `Most of ${input.name} cannot be read, from line ${line}, where ${cause}: ${text}; check the file, or describe it with --column or --log-format.`,
    );
  }
}

/** Reads logs and tables, in any mix and any order. */
export async function readFiles(paths: readonly string[], options: ReadOptions = {}): Promise<Reading> {
  const inputs = await listInputs(paths);
  const lineCounts = new LineCounts();
  const visitors = new HitsByVisitor(options.memoryBudget);
  const isSized = inputs.every(({ bytes }) => bytes !== undefined);
  const totalBytes = isSized ? inputs.reduce((sum, { bytes }) => sum + bytes!, 0) : undefined;
  let bytes = 0;
  const onBytes = (more: number) =>
    options.onProgress?.({ bytes: (bytes += more), totalBytes, lines: lineCounts.lines });
  const unknown: { name: string; error: UnknownFormat }[] = [];
  const packed: Packed[] = [];
  for (const input of inputs) {
    try {
      await readInput(input, { file: input.name, options, lineCounts, visitors }, onBytes);
    } catch (error) {
      // Error logs and notes share a folder with access logs.
      if (input.foundInFolder && error instanceof UnknownFormat) unknown.push({ name: input.name, error });
      else if (input.foundInFolder && error instanceof Packed) packed.push(error);
      else throw error;
    }
  }
  if (lineCounts.files.length === 0) {
    throw (
      packed[0] ??
      unknown[0]?.error ??
      new UserError(
        `${inputs.length > 1 ? 'Every file' : inputs[0].name} is empty; give a log or a CSV file of page views.`,
      )
    );
  }
  if (packed.length > 0) {
    const more = packed.length > 1 ? ` (${counted(packed.length - 1, 'more packed file')} too)` : '';
    lineCounts.notice(packed[0].notice + more);
  }
  if (unknown.length > 0) {
    const names = unknown
      .slice(0, 5)
      .map(({ name }) => basename(name))
      .join(', ');
    lineCounts.notice(
      `Passed over, as in no known format: ${names}${unknown.length > 5 ? ` and ${unknown.length - 5} more` : ''}.`,
    );
  }
  return { lineCounts, visitors };
}

export interface Sessionized {
  lineCounts: LineCounts;
  /** Whole visitors, many at a time. It can be walked once, and the counts are complete when it has been. */
  batches: Iterable<VisitorSessions[]>;
  /** What names these files' pages in a crawl or a pages file. */
  rules: PageRules;
  learnedParameters: string[];
  sightings: Sightings;
  /** For a report, which others may see. */
  intake: () => Intake;
  /** For the user's terminal: these may quote a line, with its client's address. */
  warnings: () => string[];
}

/** Cuts what was read into sessions. */
export function sessionize({ lineCounts, visitors }: Reading, options: SessionOptions): Sessionized {
  const groups = visitors.drain();
  let held: Visitor[] = [];
  for (let hits = 0; hits < SAMPLE_HITS;) {
    const group = groups.next();
    if (group.done) break;
    held = held.concat(group.value);
    for (const visitor of group.value) hits += visitor.hits.length || 1;
  }
  const sample = sampleOf(held);
  const tidy = (visitor: Visitor) => {
    lineCounts.dropped.add(DUPLICATE, putInOrder(visitor));
    if (visitors.hasFetches) visitor.hits = withoutPrefetches(visitor.hits, lineCounts);
  };
  sample.forEach(tidy);
  const maker = new SessionMaker(sample, lineCounts, options, visitors.ignoresCase);

  function* batches(): Generator<VisitorSessions[]> {
    let batch: VisitorSessions[] = [];
    let hits = 0;
    for (const source of [[held], groups]) {
      for (const group of source) {
        for (const visitor of group.splice(0)) {
          tidy(visitor);
          if (visitor.hits.length === 0) continue;
          batch.push(maker.sessionsOf(visitor));
          if ((hits += visitor.hits.length) < HITS_A_BATCH) continue;
          yield batch;
          [batch, hits] = [[], 0];
        }
      }
    }
    lineCounts.dropped.add('crawler', visitors.floodHits);
    yield batch;
  }

  return {
    lineCounts,
    batches: batches(),
    rules: maker.namer.rules,
    learnedParameters: maker.namer.learnedParameters,
    sightings: maker.sightings,
    warnings: () => [...lineCounts.warnings({ quote: true }), ...maker.warnings],
    intake: () => ({
      dropped: lineCounts.leftOut(),
      droppedParameters: maker.droppedParameters,
      warnings: [...lineCounts.warnings({ quote: false }), ...maker.warnings],
    }),
  };
}

/** Chosen by a hash of the visitor, so that the order of the files makes no difference. */
function sampleOf(visitors: Visitor[]): Visitor[] {
  const share = SAMPLE_HITS / visitors.reduce((sum, { hits }) => sum + hits.length, 1);
  return share >= 1 ? visitors : visitors.filter(({ key }) => hashOf(key, 1) < share * 2 ** 32);
}
