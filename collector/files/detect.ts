import { UserError } from '../../support/errors.js';
import { excerpt } from './lines.js';
import { elbFormat, haproxyFormat } from './logs/balancers.js';
import { commonFormat } from './logs/common.js';
import { customFormat } from './logs/custom.js';
import { jsonFormat } from './logs/json.js';
import { LogReader } from './logs/log.js';
import { recordsOf } from './logs/records.js';
import { FIELDS_DIRECTIVE, W3cFormat } from './logs/w3c.js';
import { findWrapping } from './logs/wrapping.js';
import type { FileContext, LineReader } from './reader.js';
import { findHeader, type Header } from './tables/header.js';
import { TableReader } from './tables/table.js';

/** A file is told by this many of its first lines. */
export const LINES_TO_DETECT = 1000;
const LINES_ABOVE_HEADER = 30;

const FORMATS =
  'Common and Combined logs, IIS and CloudFront (W3C), AWS ELB and ALB, HAProxy, JSON from nginx, Caddy, Traefik and Google Cloud, and CSV with the columns session, time and url';

export class UnknownFormat extends UserError {}

function refusal(lines: string[], header: Header | undefined, { file, options }: FileContext): UnknownFormat {
  const first = lines.find((line) => line.trim()) ?? '';

  if (options.logFormat) {
    return new UnknownFormat(
      `--log-format does not fit ${file}, whose first line is ${excerpt(first)}; copy the format from the server's settings.`,
    );
  }
  if (header && (header.missing.length === 1 || options.columns)) {
    const [role] = header.missing;
    const wanted = options.columns?.[role];
    const lack = wanted
      ? `no column named "${wanted}"`
      : `no ${role === 'session' ? 'session or visitor' : role} column`;
    return new UnknownFormat(
      `${file} has ${lack} in its header, ${excerpt(lines[header.lineNumber - 1])}; name the right one with --column ${role}=NAME.`,
    );
  }
  return new UnknownFormat(
    `${file} is in no known format: its first line is ${excerpt(first)}. Trailcast reads ${FORMATS}; describe another log with --log-format, or other columns with --column.`,
  );
}

/** Chooses the reader that makes most sense of a file's first lines. */
export function detect(lines: string[], context: FileContext): LineReader {
  const { file, options } = context;
  const { logFormat } = options;

  const w3cFormat = () => new W3cFormat(file);
  if (!logFormat && lines.some((line) => FIELDS_DIRECTIVE.test(line)))
    return new LogReader(w3cFormat, { words: 0 }, lines, context);
  const header = findHeader(lines.slice(0, LINES_ABOVE_HEADER), options.columns);
  const table = header?.missing.length === 0 ? new TableReader(header, context) : undefined;
  if (table && !logFormat) return table;
  const formats = logFormat
    ? [customFormat(logFormat)]
    : [commonFormat, jsonFormat, elbFormat, haproxyFormat];
  const log = findWrapping(recordsOf(lines), [
    ...formats.map((format) => () => format),
    ...(logFormat ? [] : [w3cFormat]),
  ]);
  if (log) return new LogReader(log.makeFormat, log.wrapping, lines, context);
  if (table) return table;
  throw refusal(lines, header, context);
}
