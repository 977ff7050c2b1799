import { UserError } from '../../../support/errors.js';
import { memoize } from '../../../support/memo.js';
import { LAYOUT } from '../line-counts.js';
import { splitCells } from '../tables/cells.js';
import { type Field, findFields, missingField, toRequest } from './fields.js';
import type { LogFormat, Request } from './request.js';

export const FIELDS_DIRECTIVE = /^#Fields:/i;

/** IIS writes a space as `+`, and CloudFront as `%20` or `%2520`. */
const decodeAgent = memoize(
  (agent) =>
    agent.includes(' ')
      ? agent
      : agent.includes('%2')
        ? agent.replace(/%(?:25)?([2-7][\da-f])/gi, (_, hex: string) =>
            String.fromCharCode(parseInt(hex, 16)),
          )
        : agent.replaceAll('+', ' '),
  1_000_000,
);

interface Layout {
  positions: Partial<Record<Field, number>>;
  isUtc: boolean;
  isCloudFront: boolean;
}

const MAX_LAYOUTS = 100;

/** The W3C extended format of IIS and CloudFront, whose fields may change at any line. */
export class W3cFormat implements LogFormat {
  readonly name = 'W3C log';
  readonly learnsAsItReads = true;
  isUtc = true;
  /** By number of fields. Where a file was spliced, lines follow a directive that is not theirs. */
  private readonly layouts = new Map<number, Layout>();
  private date = '';

  constructor(private readonly file: string) {}

  parse(line: string): Request | string | undefined {
    if (line.startsWith('#')) return this.readDirective(line);
    const text = line.trimEnd();
    const cells = text.includes('\t')
      ? text.split('\t')
      : text.includes(' "')
        ? splitCells(text, ' ')
        : text.split(' ');
    const values = typeof cells === 'string' ? text.split(' ') : cells;
    const layout = this.layouts.get(values.length);
    if (!layout) return undefined;
    const request = toRequest((field) => {
      const position = layout.positions[field];
      return position !== undefined ? values[position] : field === 'date' ? this.date : undefined;
    });
    if (typeof request === 'string') return request;
    if (request.status !== undefined && !/^(?:\d{1,3}|-)$/.test(request.status)) return undefined;
    this.isUtc = layout.isUtc;
    request.agent &&= decodeAgent(request.agent, this);
    if (layout.isCloudFront) {
      // It escapes the percent signs of what was escaped already.
      request.target = request.target.replaceAll('%25', '%');
      request.referrer &&= request.referrer.replaceAll('%25', '%');
    }
    return request;
  }

  private readDirective(line: string): string {
    this.date = /^#(?:Start-)?Date: *(\S+)/i.exec(line)?.[1] ?? this.date;
    if (!FIELDS_DIRECTIVE.test(line)) return LAYOUT;
    const names = line.replace(FIELDS_DIRECTIVE, '').trim().split(/\s+/);
    const positions = findFields(names);
    const missing = missingField(positions);
    if (missing && this.layouts.size === 0) {
      throw new UserError(`The #Fields line of ${this.file} lacks ${missing}; have the server log it.`);
    }
    if (this.layouts.size >= MAX_LAYOUTS) this.layouts.clear();
    if (missing) return LAYOUT;
    const [isUtc, isCloudFront] = [!names.includes('time-local'), names.includes('x-edge-location')];
    this.layouts.set(names.length, { positions, isUtc, isCloudFront });
    return LAYOUT;
  }
}
