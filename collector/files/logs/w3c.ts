import { UserError } from '../../../contract/errors.js';
import { memoize } from '../../../contract/memo.js';
import { LAYOUT } from '../ledger.js';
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

/** The W3C extended format of IIS and CloudFront, whose fields may change at any line. */
export class W3cFormat implements LogFormat {
  readonly name = 'W3C log';
  isUtc = true;
  private positions?: Partial<Record<Field, number>>;
  private count = 0;
  private isCloudFront = false;
  private date = '';

  constructor(private readonly file: string) {}

  parse(line: string): Request | string | undefined {
    if (line.startsWith('#')) return this.readDirective(line);
    const { positions } = this;
    const text = line.trimEnd();
    const cells = text.includes('\t')
      ? text.split('\t')
      : text.includes(' "')
        ? splitCells(text, ' ')
        : text.split(' ');
    const values = typeof cells === 'string' ? text.split(' ') : cells;
    if (!positions || values.length !== this.count) return undefined;
    const request = toRequest((field) => {
      const position = positions[field];
      return position !== undefined ? values[position] : field === 'date' ? this.date : undefined;
    });
    if (typeof request === 'string') return request;
    request.agent &&= decodeAgent(request.agent, this);
    if (this.isCloudFront) {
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
    if (missing && !this.positions) {
      throw new UserError(`The #Fields line of ${this.file} lacks ${missing}; have the server log it.`);
    }
    this.positions = positions;
    // After a damaged directive, lines count as damaged until a sound one comes.
    this.count = missing ? -1 : names.length;
    this.isUtc = !names.includes('time-local');
    this.isCloudFront = names.includes('x-edge-location');
    return LAYOUT;
  }
}
