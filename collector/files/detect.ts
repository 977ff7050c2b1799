import { UserError } from '../../support/errors.js';
import { excerpt } from './lines.js';
import { elbFormat, haproxyFormat } from './logs/balancers.js';
import { commonFormat } from './logs/common.js';
import { customFormat } from './logs/custom.js';
import { jsonFormat } from './logs/json.js';
import { LogReader } from './logs/log.js';
import { FIELDS_DIRECTIVE, W3cFormat } from './logs/w3c.js';
import type { FileContext, LineReader } from './reader.js';
import { findHeader, type Header } from './tables/header.js';
import { TableReader } from './tables/table.js';

/** A file is told by this many of its first lines. */
export const LINES_TO_DETECT = 1000;
const LINES_ABOVE_HEADER = 30;

const FORMATS =
  'Common and Combined logs, IIS and CloudFront (W3C), AWS ELB and ALB, HAProxy, JSON from nginx, Caddy and Traefik, and CSV with the columns session, time and url';

export class UnknownFormat extends UserError {}

function refusal(lines: string[], header: Header | undefined, { file, options }: FileContext): UnknownFormat {
  const first = lines.find((line) => line.trim()) ?? '';
  if (first.startsWith('PK\u0003\u0004')) {
    return new UnknownFormat(`${file} is a zip archive or a workbook; unpack it, or save the sheet as CSV.`);
  }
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
  if (!options.logFormat && lines.some((line) => FIELDS_DIRECTIVE.test(line))) {
    return new LogReader(new W3cFormat(file), context);
  }
  const formats = options.logFormat
    ? [customFormat(options.logFormat)]
    : [commonFormat, jsonFormat, elbFormat, haproxyFormat];
  const asLog = (head: string[]) => {
    const scores = formats.map(
      (format) => head.filter((line) => typeof format.parse(line) === 'object').length,
    );
    const best = Math.max(...scores);
    return best > 0 ? new LogReader(formats[scores.indexOf(best)], context) : undefined;
  };
  const head = lines.slice(0, LINES_ABOVE_HEADER);
  const log = asLog(head);
  if (log) return log;
  const header = findHeader(head, options.columns);
  if (header?.missing.length === 0) return new TableReader(header, context);
  // A server's start-up messages may come before its first request.
  const lateLog = asLog(lines);
  if (lateLog) return lateLog;
  throw refusal(lines, header, context);
}
