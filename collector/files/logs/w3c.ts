import { UserError } from '../../../support/errors.js';

import { LAYOUT } from '../line-counts.js';
import { splitCells } from '../tables/cells.js';
import { CLOUDFRONT_FIELD, unescapeW3c } from './escapes.js';
import { FieldLayout } from './layout.js';
import type { LogFormat, Request } from './request.js';

export const FIELDS_DIRECTIVE = /^#Fields:/i;
const IIS = /^#Software: (?:Microsoft Internet Information|IIS)|sc-win32-status/i;

interface Layout {
  fields: FieldLayout;
  isUtc: boolean;
  isCloudFront: boolean;
}

const MAX_LAYOUTS = 100;

/** The W3C extended format of IIS and CloudFront, whose fields may change at any line. */
export class W3cFormat implements LogFormat {
  readonly name = 'W3C log';
  readonly learnsAsItReads = true;

  /** By number of fields. Where a file was spliced, lines follow a directive that is not theirs. */
  private readonly layouts = new Map<number, Layout>();
  private date = '';
  private isIis = false;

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
    const request = layout.fields.toRequest(values, this.date);
    if (typeof request === 'string') return request;
    if (request.status !== undefined && !/^(?:\d{1,3}|-)$/.test(request.status)) return undefined;
    request.isUtc = layout.isUtc;
    request.ignoresCase = this.isIis;
    return unescapeW3c(request, layout.isCloudFront);
  }

  private readDirective(line: string): string {
    this.date = /^#(?:Start-)?Date: *(\S+)/i.exec(line)?.[1] ?? this.date;
    this.isIis ||= IIS.test(line);
    if (!FIELDS_DIRECTIVE.test(line)) return LAYOUT;
    const names = line.replace(FIELDS_DIRECTIVE, '').trim().split(/\s+/);
    const fields = new FieldLayout(names);
    const { missing } = fields;
    if (missing && this.layouts.size === 0) {
      throw new UserError(`The #Fields line of ${this.file} lacks ${missing}; have the server log it.`);
    }
    if (this.layouts.size >= MAX_LAYOUTS) this.layouts.clear();
    if (missing) return LAYOUT;
    const [isUtc, isCloudFront] = [!names.includes('time-local'), CLOUDFRONT_FIELD.test(line)];
    this.layouts.set(names.length, { fields, isUtc, isCloudFront });
    return LAYOUT;
  }
}
