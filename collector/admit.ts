import { LIMITS } from '../contract/limits.js';
import { hideDoubtful, isOwnOrigin, type PageRules, toPublicPage } from '../contract/page/index.js';
import { matchesPattern } from '../contract/page/patterns.js';
import { mayBeCode, TOKEN_MARK } from '../contract/page/redact.js';
import { isSealed, sealPage, withoutSeal } from '../contract/page/seal.js';
import type { Attribution, Device } from '../contract/session.js';
import { memoize } from '../support/memo.js';
import { mediumOf, mergeTags, readTags, type Tags } from './campaigns.js';
import { cleanHost, cleanText } from './text.js';
import { type Agent, readUserAgent, type RobotReason } from './user-agent.js';

/** A site is such an object. Answers are remembered for each one, so reuse it and never change it. */
export interface AdmitRules extends PageRules {
  excludePaths?: readonly string[];
  /** Seals doubtful pages. Without it they are only hidden, and never get their names back. */
  sealKey?: string;
  /** The addresses are names of pages already, as in our own export, so none is in doubt. */
  areNames?: boolean;
}

/** A page view as a beacon or a file tells of it. */
export interface OfferedView {
  url: string;
  referrer?: string;
  title?: string;
  /** Cleaned tags from elsewhere than the address, such as a table's columns. They come before its own. */
  tags?: Tags;
  /** Leave it out where the format has none. An empty one is a robot's. */
  userAgent?: string;
}

/** What may be stored of a view. It holds no mail address and no token. */
export interface Admitted extends Attribution {
  page: string;
  /** Set where `page` is sealed. Never store it. */
  realName?: string;
  /** The referrer, where that is one of the site's pages. */
  from?: string;
  title?: string;
  device?: Device;
  agent?: Agent;
}

export type DropReason = RobotReason | 'other-site' | 'bad-url' | 'excluded-path';

const SHORTEST_CODE = 6;
const MOST_CODES = 20;

interface Target extends Pick<Admitted, 'page' | 'realName'> {
  tags?: Tags;
  /** Codes that the address holds and the page's name does not, which a title may repeat. */
  codes: string[];
}

function storedName(page: string, rules: AdmitRules): string {
  if (rules.areNames) return page;
  return rules.sealKey ? sealPage(page, rules, rules.sealKey) : hideDoubtful(page, rules);
}

const pageOrReason = memoize((url, rules: AdmitRules): Target | DropReason => {
  const realName = toPublicPage(url, rules);
  if (realName === undefined) {
    const origin = URL.parse(url)?.origin;
    const isForeign = origin?.startsWith('http') && rules.origins.length > 0 && !isOwnOrigin(origin, rules);
    return isForeign ? 'other-site' : 'bad-url';
  }
  const page = storedName(realName, rules);
  const patterns = rules.excludePaths ?? [];
  // A pattern may name a parameter that the page's name lacks, or the `:token` that the address lacks.
  if (
    patterns.length > 0 &&
    [url, realName, withoutSeal(page)].some((address) => matchesPattern(address, patterns))
  )
    return 'excluded-path';
  const parts = url.replace(/^https?:\/\/[^/]+|[?&]utm_[^&#]*/g, '').split(/[/?&#=;]/);
  return {
    page,
    realName: isSealed(page) ? realName : undefined,
    tags: readTags(url),
    codes: parts
      .filter((part) => part.length >= SHORTEST_CODE && mayBeCode(part) && !page.includes(part))
      .slice(0, MOST_CODES),
  };
}, 2_000_000);

const hostPart = (page: string) => (page.startsWith('//') ? page.slice(0, page.indexOf('/', 2)) : '');

interface Referrer {
  /** Set where it may be one of the site's pages. */
  page?: string;
  /** Set where it may be another site. */
  host?: string;
  isBareOrigin?: boolean;
}

const readReferrer = memoize((referrer, rules: AdmitRules): Referrer => {
  const parsed = URL.parse(referrer);
  const host = parsed ? cleanHost(parsed) : undefined;
  if (!parsed && !referrer.startsWith('/')) return {};
  if (parsed && rules.origins.length > 0 && !isOwnOrigin(parsed.origin, rules)) return { host };
  const own = pageOrReason(referrer, rules);
  return {
    page: typeof own === 'string' ? undefined : own.page,
    host: rules.origins.length > 0 ? undefined : host,
    isBareOrigin: parsed?.href === `${parsed?.origin}/`,
  };
}, 2_000_000);

/** The one step that every view passes, from a beacon or from a file. A string says why it was dropped. */
export function admit(
  { url, referrer, title, tags: givenTags, userAgent }: OfferedView,
  rules: AdmitRules,
): Admitted | DropReason {
  const agent = userAgent === undefined ? undefined : readUserAgent(userAgent);
  if (typeof agent === 'string') return agent;
  if (url.length > LIMITS.urlLength) return 'bad-url';
  const target = pageOrReason(url, rules);
  if (typeof target === 'string') return target;
  const cameFrom = readReferrer(referrer?.slice(0, LIMITS.urlLength) ?? '', rules);
  let { page: from, host } = cameFrom;
  if (from !== undefined && host !== undefined) {
    // The site's origins are unknown, so only the view's own address can vouch for the referrer.
    if (readReferrer(url, rules).host === host) host = undefined;
    else from = undefined;
  }
  // Between origins, browsers cut a referrer to its origin, which then looks like the home page.
  if (from !== undefined && cameFrom.isBareOrigin && hostPart(from) !== hostPart(target.page))
    from = undefined;
  const tags = mergeTags(givenTags, target.tags);
  return {
    page: target.page,
    realName: target.realName,
    from,
    source: tags?.source ?? tags?.advertiser ?? host,
    medium: tags && mediumOf(tags),
    campaign: tags?.campaign,
    title: title
      ? cleanText(
          target.codes.reduce((text, code) => text.replaceAll(code, TOKEN_MARK), title),
          LIMITS.titleLength,
        )
      : undefined,
    device: agent?.device,
    agent,
  };
}
