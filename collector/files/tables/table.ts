import { LAYOUT } from '../line-counts.js';
import type { FileContext, LineReader } from '../reader.js';
import { AMBIGUOUS, ambiguousDateError, TimeReader, ZONE_STEP } from '../times.js';
import { splitCells } from './cells.js';
import type { Columns } from './columns.js';
import type { Header } from './header.js';
import { addRow, cellAt, isOtherParameter } from './rows.js';

const MAX_LINES_A_ROW = 50;
const MAX_UNDATED_ROWS = 300_000;
const HAS_DATE = /\d[-/.]\d+[-/.]\d|\p{L}{3}|^\d{5}/u;

interface Row {
  text: string;
  lineNumber: number;
}

/** Reads a CSV file of page views and events. */
export class TableReader implements LineReader {
  readonly format: string;
  private readonly times: TimeReader;
  private readonly siteClock: TimeReader;
  /** The lines of a row whose quoted cell has not closed yet. */
  private open: Row[] = [];
  /** Rows that wait for a later date to show whether the day or the month comes first. */
  private undated: Row[] = [];
  private ambiguousDate = '';

  constructor(
    private readonly header: Header,
    private readonly context: FileContext,
  ) {
    const { timeZone, dateOrder } = context.options;
    this.format = header.layout.format;
    this.times = new TimeReader(header.layout.isUtc ? 'UTC' : timeZone, dateOrder);
    this.siteClock = new TimeReader(timeZone);
  }

  read(line: string, lineNumber: number): void {
    if (lineNumber <= this.header.lineNumber) return this.context.lineCounts.dropped.add(LAYOUT);
    const { open } = this;
    const text = open.length === 0 ? line : `${open.map((row) => row.text).join('\n')}\n${line}`;
    const cells = splitCells(text, this.header.separator);
    if (typeof cells === 'string') {
      open.push({ text: line, lineNumber });
      if (cells === 'broken' || open.length >= MAX_LINES_A_ROW) this.abandonOpenRow();
      return;
    }
    this.readRow(cells, text, lineNumber - open.length);
    if (open.length === 0) return;
    this.context.lineCounts.dropped.add(LAYOUT, open.length);
    this.open = [];
  }

  end(): void {
    while (this.open.length > 0) this.abandonOpenRow();
    if (this.undated.length > 0) this.refuseAmbiguousDate();
  }

  private abandonOpenRow(): void {
    const [first, ...rest] = this.open;
    this.open = [];
    this.context.lineCounts.damaged(
      this.context.file,
      first.lineNumber,
      first.text,
      'a quote is out of place',
    );
    for (const { text, lineNumber } of rest) this.read(text, lineNumber);
  }

  private readRow(cells: string[], text: string, lineNumber: number): void {
    const { lineCounts, file } = this.context;
    const { layout, cells: names, separator } = this.header;
    const [first] = layout.slots;
    if (cells.length > names.length && cells.slice(names.length).some((cell) => cell.trim())) {
      if (first.url !== names.length - 1)
        return lineCounts.damaged(file, lineNumber, text, 'there are more cells than columns');
      // A comma in an unquoted URL can mean only one thing in the last column.
      cells[first.url] = cells.slice(first.url).join(separator);
    }
    const time = this.timeOf(cells, first);
    if (time === AMBIGUOUS || this.undated.length > 0)
      return this.postpone({ text, lineNumber }, cells, time);
    if (Number.isNaN(time) && cells.every((cell, index) => !cell.trim() || cell === names[index])) {
      return lineCounts.dropped.add(LAYOUT);
    }
    const isEmpty = (columns: Columns) => !cellAt(cells, columns.url) && !cellAt(cells, columns.event);
    if (layout.isVisitsLog && isEmpty(first)) return lineCounts.dropped.add('not-a-request');
    const shift = layout.isVisitsLog ? this.shiftOf(cells, time) : 0;
    for (const columns of layout.slots) {
      if (columns !== first) {
        if (isEmpty(columns)) continue;
        // Each action of a Matomo visit is accounted for as a line of its own.
        lineCounts.lines++;
      }
      if (isOtherParameter(cells, columns)) {
        lineCounts.dropped.add('other-parameter');
        continue;
      }
      const fault = addRow(
        cells,
        columns,
        (columns === first ? time : this.timeOf(cells, columns)) - shift,
        layout,
        this.context,
      );
      if (fault) lineCounts.damaged(file, lineNumber, text, fault);
    }
  }

  private timeOf(cells: string[], columns: Columns): number {
    const time = cellAt(cells, columns.time);
    const needsDate = columns.date !== undefined && time && !HAS_DATE.test(time);
    if (!needsDate) return this.times.read(time);
    return time.includes(':') ? this.times.read(`${cellAt(cells, columns.date)} ${time}`) : NaN;
  }

  /** By how much a Matomo visit's actions are ahead of UTC. Its start is in UTC, if the file has it. */
  private shiftOf(cells: string[], firstAction: number): number {
    const start = this.times.read(cellAt(cells, this.header.layout.slots[0].visitStart));
    if (!(start >= 0)) return firstAction - this.siteClock.fromLocal(firstAction);
    return Math.round((firstAction - start) / ZONE_STEP) * ZONE_STEP;
  }

  private postpone(row: Row, cells: string[], time: number): void {
    if (time === AMBIGUOUS && this.undated.length === 0) {
      const [{ date, time }] = this.header.layout.slots;
      this.ambiguousDate = cellAt(cells, date) || cellAt(cells, time);
    }
    this.undated.push(row);
    if (this.undated.length > MAX_UNDATED_ROWS) this.refuseAmbiguousDate();
    if (!this.times.dateOrder) return;
    for (const { text, lineNumber } of this.undated.splice(0)) {
      this.readRow(splitCells(text, this.header.separator) as string[], text, lineNumber);
    }
  }

  private refuseAmbiguousDate(): never {
    throw ambiguousDateError(this.ambiguousDate, this.undated[0].lineNumber, this.context.file);
  }
}
