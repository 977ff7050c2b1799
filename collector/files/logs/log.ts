import { DOWNLOAD } from '../../../contract/event.js';
import { hashOf } from '../../../support/hash.js';
import { memoizeText } from '../../../support/memo.js';
import { readUserAgent } from '../../user-agent.js';
import { addRefusal, type Background, detached, type HitEvent } from '../hits.js';

import { excerpt } from '../lines.js';
import { hostOf, pathOf, targetOf, toLocation } from '../locations.js';
import type { FileContext, LineReader } from '../reader.js';
import { addSign, Sign } from '../robots.js';
import { AMBIGUOUS, ambiguousDateError, TimeReader } from '../times.js';
import { asksForProxy, classify, SITE_ICON, type Verdict } from './classify.js';
import { RequestParser } from './parser.js';
import { isBlank, type LogFormat, NOT_A_REQUEST, type Request } from './request.js';
import { serviceOf, type Wrapping } from './wrapping.js';

const FILE_EVENT: HitEvent = { name: DOWNLOAD, isUrlTheFile: true };
const PROXY_PROBE: Verdict = { reason: 'scanner', sign: Sign.probe };
const SIGN_OF_PAGE: Background = { kind: 'asset' };
const MAX_MISFITS = 10_000;
const MAX_MISFIT_LENGTH = 4000;

/** The user agent as a short tag, which with the address stands for the visitor, or a reason to drop it. */
const readAgent = memoizeText((userAgent) => {
  const agent = readUserAgent(userAgent);
  return typeof agent === 'string'
    ? agent
    : {
        device: agent.device,
        traits: { browser: agent.browser, system: agent.system },
        tag: ` ${hashOf(userAgent).toString(36)}`,
      };
}, 3_000_000);

/** Reads an access log in any format. */
export class LogReader implements LineReader {
  readonly format: string;
  private readonly parser: RequestParser;
  private readonly localTimes: TimeReader;
  private readonly utcTimes: TimeReader;
  private lastUserAgent?: string;
  private lastAgent?: ReturnType<typeof readAgent>;
  private misfits?: [line: string, lineNumber: number][];

  constructor(
    makeFormat: () => LogFormat,
    wrapping: Wrapping,
    head: string[],
    private readonly context: FileContext,
  ) {
    const { timeZone, dateOrder } = context.options;
    this.parser = new RequestParser(makeFormat, wrapping, head);
    this.format = this.parser.format.name;
    if (this.parser.format.learnsAsItReads) this.misfits = [];
    this.localTimes = new TimeReader(timeZone, dateOrder);
    this.utcTimes = new TimeReader('UTC', dateOrder);
  }

  read(line: string, lineNumber: number): void {
    const { lineCounts, visitors, file } = this.context;
    const request = this.parser.parse(line);
    if (typeof request === 'string') return lineCounts.dropped.add(request);
    if (!request) {
      if (this.misfits && this.misfits.length < MAX_MISFITS && line.length < MAX_MISFIT_LENGTH) {
        this.misfits.push([detached(line), lineNumber]);
        return;
      }
      return lineCounts.damaged(file, lineNumber, line, `the fields are not those of the ${this.format}`);
    }
    const agent = this.agentOf(request.agent);
    if (typeof agent === 'string') return lineCounts.dropped.add(agent);
    const url = toLocation(request.target, request.host);
    const verdict = asksForProxy(request, url) ? PROXY_PROBE : url && classify(request, targetOf(url));
    if (!verdict) return lineCounts.dropped.add(NOT_A_REQUEST);
    const { reason, sign, notFound, isDownload, isRefusal, background } = verdict;
    if (reason && sign === undefined && !isRefusal) return lineCounts.dropped.add(reason);

    const time = this.timeOf(request, lineNumber);
    if (Number.isNaN(time)) {
      return lineCounts.damaged(
        file,
        lineNumber,
        line,
        `${excerpt(request.time, 40)} is not a date and time`,
      );
    }
    const visitor = visitors.of('client', request.address + (agent?.tag ?? ''));
    if (sign !== undefined) addSign(visitor, sign, time);
    if (sign === Sign.asset && time < (visitor.firstAssetAt ?? Infinity) && !SITE_ICON.test(url!))
      visitor.firstAssetAt = time;
    if (isRefusal) addRefusal(visitor, hashOf(pathOf(url!)));
    const referrer = isBlank(request.referrer) ? undefined : request.referrer;
    // Where routers fetch ahead, the first asset of each page may be all that shows it was opened.
    const showsPage =
      visitors.hasFetches &&
      reason === 'asset' &&
      referrer !== undefined &&
      referrer !== visitor.hits.at(-1)?.referrer;
    if (reason && !showsPage) return lineCounts.dropped.add(reason);
    visitor.device = agent?.device;
    visitor.traits = agent?.traits;
    if (background) visitors.hasFetches = true;
    if (request.ignoresCase) visitors.ignoresCase = true;
    const { prefix } = this.parser;
    visitors.add(visitor, {
      time,
      url: visitors.shared(verdict.target ? hostOf(url!) + verdict.target : url!),
      referrer: referrer && visitors.shared(referrer),
      notFound,
      details: undefined,
      event: isDownload ? FILE_EVENT : undefined,
      background: showsPage
        ? SIGN_OF_PAGE
        : background && { ...background, token: background.token && visitors.shared(background.token) },
      file: prefix ? serviceOf(prefix, lineCounts.files.length) : lineCounts.files.length,
    });
  }

  end(): void {
    const { misfits = [] } = this;
    this.misfits = undefined;
    for (const [line, lineNumber] of misfits) this.read(line, lineNumber);
  }

  /** A page's assets follow one another, and comparing costs less than hashing. */
  private agentOf(userAgent: string | undefined) {
    if (userAgent !== this.lastUserAgent) {
      this.lastUserAgent = userAgent;
      this.lastAgent = userAgent === undefined ? undefined : readAgent(userAgent);
    }
    return this.lastAgent;
  }

  private timeOf({ time: text, isUtc }: Request, lineNumber: number): number {
    const time = (isUtc ? this.utcTimes : this.localTimes).read(text);
    if (time === AMBIGUOUS) throw ambiguousDateError(text, lineNumber, this.context.file);
    return time;
  }
}
