import { LIMITS } from '../contract/limits.js';
import { isOwnOrigin, matchesPath, type PageRules, toPage } from '../contract/page/index.js';
import { redact } from '../contract/page/redact.js';
import type { Device } from '../contract/session.js';
import { memoize } from '../support/memo.js';
import { type Agent, readUserAgent, type RobotReason } from './user-agent.js';

/** A site is such an object. Answers are remembered for each one, so reuse it and never change it. */
export interface AdmitRules extends PageRules {
  excludePaths?: readonly string[];
}

/** A page view as a beacon or a file tells of it. */
export interface OfferedView {
  url: string;
  referrer?: string;
  title?: string;
  /** Leave it out where the format has none. An empty one is a robot's. */
  userAgent?: string;
}

/** What may be stored of a view. It holds no mail address and no token. */
export interface Admitted {
  page: string;
  /** The referrer, where that is one of the site's pages. */
  from?: string;
  /** The campaign source, or else the referring host where that is another site. */
  source?: string;
  title?: string;
  device?: Device;
  agent?: Agent;
}

export type DropReason = RobotReason | 'other-site' | 'bad-url' | 'excluded-path';

/** Short words of ordinary Latin text, in which there is nothing to clean. */
const PLAIN_TEXT = /^(?!.*eyJ)[!-$&-?A-~\xa1-\u024f]{1,19}(?: [!-$&-?A-~\xa1-\u024f]{1,19})*$/;

function cleanText(text: string, maxLength: number): string | undefined {
  if (text.length <= maxLength && PLAIN_TEXT.test(text)) return text;
  const spaced = text.slice(0, 5 * maxLength).replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
  // Cutting comes last, because half of a secret would no longer be recognised.
  const cut = redact(spaced.trim()).slice(0, maxLength);
  return cut.replace(/\p{Surrogate}/gu, '') || undefined;
}

const pageOrReason = memoize((url, rules: AdmitRules): { page: string; campaign?: string } | DropReason => {
  const page = toPage(url, rules);
  if (page === undefined) {
    const origin = URL.parse(url)?.origin;
    const isForeign = origin?.startsWith('http') && rules.origins.length > 0 && !isOwnOrigin(origin, rules);
    return isForeign ? 'other-site' : 'bad-url';
  }
  if (matchesPath(page, rules.excludePaths ?? [])) return 'excluded-path';
  const campaign = /[?&](utm_source=[^&#]+)/.exec(url)?.[1];
  if (!campaign) return { page };
  const source = new URLSearchParams(campaign).get('utm_source') ?? '';
  return { page, campaign: cleanText(source, LIMITS.sourceLength)?.toLowerCase() };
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
  const host = parsed ? cleanText(parsed.hostname.replace(/^www\./, ''), LIMITS.sourceLength) : undefined;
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
  { url, referrer, title, userAgent }: OfferedView,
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
  return {
    page: target.page,
    from,
    source: target.campaign ?? host,
    title: title ? cleanText(title, LIMITS.titleLength) : undefined,
    device: agent?.device,
    agent,
  };
}
