import { LAYOUT } from '../line-counts.js';
import { ClientFinder } from './clients.js';
import { RecordJoiner, recordsOf } from './records.js';
import { isBlank, type LogFormat, NOT_A_REQUEST, type Request } from './request.js';
import { unwrap, type Wrapping } from './wrapping.js';

/** Where one of these is empty, that says something of the request only if the log has it on others. */
const TELLING_FIELDS = ['agent', 'status', 'method'] as const;
/** Among other programs' messages, only a line like this was meant as a request. */
const LIKE_A_REQUEST = /\] \\?"[A-Z]{3,7} /;

/** Turns one file's lines into requests, by what its first lines show of how it is written. */
export class RequestParser {
  readonly format: LogFormat;
  /** What stood before the server's part of the last line. */
  prefix = '';
  private readonly joiner: RecordJoiner;
  private readonly clients: ClientFinder;
  private unlogged: (typeof TELLING_FIELDS)[number][];

  constructor(
    makeFormat: () => LogFormat,
    private readonly wrapping: Wrapping,
    head: string[],
  ) {
    // A format may learn as it reads, so the look ahead gets one of its own.
    const scout = makeFormat();
    const requests = recordsOf(head)
      .map((record) => unwrap(record, scout, wrapping).request)
      .filter((request) => typeof request === 'object');
    this.format = makeFormat();
    this.joiner = new RecordJoiner(head);
    this.clients = new ClientFinder(requests);
    this.unlogged = TELLING_FIELDS.filter((field) => requests.every((request) => isBlank(request[field])));
  }

  /** A request with its visitor's address, or a reason for a sound line that is none, or undefined for a damaged one. */
  parse(line: string): Request | string | undefined {
    const record = this.joiner.add(line);
    if (record === undefined) return LAYOUT;
    const { request, prefix } = unwrap(record, this.format, this.wrapping);
    if (typeof request === 'string') return request;
    if (!request) {
      if (/^\s*(?:#|$)/.test(record)) return LAYOUT;
      const isShared = this.wrapping.words > 0 || this.wrapping.keys;
      return isShared && !LIKE_A_REQUEST.test(record) ? NOT_A_REQUEST : undefined;
    }
    this.prefix = prefix;
    request.address = this.clients.addressOf(request);
    for (const field of this.unlogged) {
      if (isBlank(request[field])) request[field] = undefined;
      else this.unlogged = this.unlogged.filter((other) => other !== field);
    }
    return request;
  }
}
