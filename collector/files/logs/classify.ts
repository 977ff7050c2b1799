import { memoizeText } from '../../../support/memo.js';
import { ARTICLE, DOWNLOAD_PATH, MEDIA_PATH } from '../../downloads.js';
import type { Background } from '../hits.js';
import { hostOf, pathOf, siteOf, toLocation } from '../locations.js';
import { PREFETCH } from '../prefetches.js';
import { Sign } from '../robots.js';
import { isBlank, type Request } from './request.js';
import { readRouterFetch } from './routers.js';

const ASSET_TYPES = new Set(
  'css js mjs map png jpg jpeg gif svg svgz ico webp avif bmp tif tiff cur woff woff2 ttf otf eot swf wasm axd ashx webmanifest htc'.split(
    ' ',
  ),
);
const SCRIPTED_ASSET =
  /^\/_next\/(?:image|static)|\/(?:(?:get|resize)_?(?:image|img|thumb)\w{0,9}|\w{0,3}thumb|captcha)\.(?:aspx?|php)$/i;
/** A script that serves styles or code, as in `/min.php?f=site.css`. */
const ASSET_QUERY = /[?&](?:f|files?|name|src|path|load)=[^&=?]{1,200}\.(?:css|js)(?:&|$)/i;
const DATA =
  /\.(?:json|xml|txt|log|ya?ml|class|jar)$|^\/(?:api|graphql|wp-json|\.well-known|cdn-cgi|socket\.io)(?:\/|$)|\/(?:admin-ajax|wp-cron|xmlrpc|piwik|matomo)\.php$/i;
const FEED =
  /(?:\/(?:feeds?|rss2?|atom)\/?|\.(?:rss|atom|rdf|ics)|(?:feed|rss|atom|index|sitemap[\w-]{0,40})\.xml)$/i;
const FEED_QUERY = /[?&](?:feed|flav|format|type|output)=(?:rss|atom|feed)/i;
const HEALTH_CHECK =
  /^\/(?:_?health(?:z|[_-]?check)|healthz?|readyz|livez|ping|server-status|nginx_status|metrics)$/i;
const LOGIN = /log-?[io]n|sign[_-]?in|xmlrpc\.php|\/administrator|\/sessions?\/?$/i;
/** Nobody follows a link to these. Where they do not exist, asking for them is a search for a way in. */
const PROBE =
  /\/\.(?:env|git|svn|aws|ssh)|wp-(?:login|admin|config)|xmlrpc\.php|myadmin|\/pma\b|\/administrator|\/admin\.php|\/(?:setup|shell|eval-stdin|phpinfo)\.php|\/cgi-bin\/|\/etc\/passwd|w00tw00t/i;
/** Some sites do have these, or answer every address. Then only a crowd that asks for them is suspect. */
const BACK_DOOR =
  /^\/(?:wp-login\.php|wp-admin\/?|xmlrpc\.php|administrator(?:\/|\/index\.php)?|admin(?:\/|\.php)?|phpmyadmin\/?|\.env|\.git\/.*)$/i;
/** A browser asks for these by itself, whatever the page. */
export const SITE_ICON = /favicon|apple-touch-icon/;
/** A piece of a script, as in `/"+url+"`, that a robot or a browser's look-ahead took for a link. */
const JOINED_STRINGS = /[/=](?:["']|%2[27])(?:%20| )?(?:\+|%2B).{1,100}(?:\+|%2B)(?:%20| )?(?:["']|%2[27])/i;
/** Other marks of scripts, styles and templates. A page that exists may have them in its name. */
const CODE =
  /(?:["']|%2[27])(?:%20| )?\+|\+(?:%20| )?(?:["']|%2[27])|\((?:["']|%2[27])|(?:[${]|%7B)(?:\{|%7B)/i;
const PAGE_TYPE = /html/i;
/** As browsers say it, and as Next.js does. */
const PREFETCH_MARK = /^(?:pre|\d$)/;

interface PathKind {
  reason?: 'asset' | 'data' | 'download' | 'feed' | 'monitor';
  isRobotsFile: boolean;
  isLogin: boolean;
  isProbe: boolean;
  isBackDoor: boolean;
}

const ASSET: PathKind = {
  reason: 'asset',
  isRobotsFile: false,
  isLogin: false,
  isProbe: false,
  isBackDoor: false,
};

const kindByPatterns = memoizeText((path): PathKind => {
  const kinds = {
    asset: SCRIPTED_ASSET,
    feed: FEED,
    download: DOWNLOAD_PATH,
    data: DATA,
    monitor: HEALTH_CHECK,
  };
  const reason = ARTICLE.test(path)
    ? undefined
    : Object.entries(kinds).find(([, pattern]) => pattern.test(path))?.[0];
  return {
    reason: reason as PathKind['reason'],
    isRobotsFile: path === '/robots.txt',
    isLogin: LOGIN.test(path),
    isProbe: PROBE.test(path),
    isBackDoor: BACK_DOOR.test(path),
  };
}, 4_000_000);

function kindOfPath(target: string, end: number): PathKind {
  const semicolon = target.indexOf(';');
  const path = target.slice(0, semicolon >= 0 && semicolon < end ? semicolon : end);
  const dot = path.lastIndexOf('.');
  const isAsset = dot >= 0 && ASSET_TYPES.has(path.slice(dot + 1).toLowerCase()) && !ARTICLE.test(path);
  return isAsset ? ASSET : kindByPatterns(path);
}

export interface Verdict {
  /** Why the request is no page view. */
  reason?: string;
  sign?: Sign;
  notFound?: boolean;
  /** A file was handed over, which is an event if a person asked for it. */
  isDownload?: boolean;
  /** It was no plain request that got what it asked for. Robots of one kind have such requests in common. */
  isRefusal?: boolean;
  /** A page, or its data, was fetched and perhaps never shown. */
  background?: Background;
  /** The page, where the request is for its data. */
  target?: string;
}

/** A player asks for ranges or a playlist from the start, where a click on a link asks for the whole file. */
function isHandedOver(code: number, target: string): boolean {
  if (code === 206) return !MEDIA_PATH.test(pathOf(target));
  return (code === 200 || code === 304) && !pathOf(target).endsWith('.m3u8');
}

/** A tunnel, or a whole URL on another site than the one that the log says was asked. */
export function asksForProxy({ method, target, host }: Request, url: string | undefined): boolean {
  if (method === 'CONNECT') return !target.startsWith('/');
  if (!url || !host || target.startsWith('/')) return false;
  const own = hostOf(toLocation('/', host)!);
  return own !== '' && siteOf(own) !== siteOf(hostOf(url));
}

/** What a request is by its own line alone. */
export function classify(request: Request, target: string): Verdict {
  const fetch = readRouterFetch(target);
  if (!fetch) return classifyPlain(request, target);
  const verdict = classifyPlain({ ...request, contentType: undefined, destination: undefined }, fetch.target);
  if (verdict.reason || verdict.isDownload) return { reason: verdict.reason ?? 'data' };
  const kind = verdict.background?.kind ?? 'fetch';
  return { notFound: verdict.notFound, background: { kind, token: fetch.token }, target: fetch.target };
}

function classifyPlain(request: Request, target: string): Verdict {
  const { method = 'GET', status, referrer } = request;
  const query = target.indexOf('?');
  const path = kindOfPath(target, query < 0 ? target.length : query);
  const code = status === undefined ? 200 : Number(status);
  const verdict = verdictOn(request, target, path, code);
  if (verdict.sign === Sign.asset) {
    // Scanners look for the files of plugins, which no page has asked for.
    const isGuess = code >= 400 && (!referrer || referrer === '-') && !SITE_ICON.test(target);
    return isGuess ? { reason: verdict.reason, isRefusal: true } : verdict;
  }
  if (path.isBackDoor) verdict.sign ??= Sign.backDoor;
  if (verdict.reason) verdict.isRefusal = method !== 'GET' || (code >= 300 && code !== 304);
  else if (JOINED_STRINGS.test(target) || (verdict.notFound && CODE.test(pathOf(target))))
    return { reason: 'code-fragment' };
  return verdict;
}

/** What the server said of the content beats a guess by name. */
function verdictOn(
  { method, contentType, destination, purpose }: Request,
  target: string,
  path: PathKind,
  code: number,
): Verdict {
  const hasQuery = target.includes('?');
  const notFound = code === 404 || code === 410;
  const isRedirect = code >= 300 && code < 400 && code !== 304;
  if (path.isRobotsFile) return { reason: 'crawler', sign: Sign.robotsFile };
  if (path.isProbe && notFound && path.reason !== 'asset') return { reason: 'scanner', sign: Sign.probe };
  if (method === 'HEAD') return { reason: 'head-request' };
  if (method !== undefined && method !== 'GET') {
    // A login that works is answered with a redirect.
    return {
      reason: 'other-method',
      sign: path.isLogin && method === 'POST' && !isRedirect ? Sign.failedLogin : undefined,
    };
  }
  const isPrefetch = purpose !== undefined && PREFETCH_MARK.test(purpose);
  const isTyped = code === 200 && contentType !== undefined && contentType.length > 1;
  const isPage = isTyped && PAGE_TYPE.test(contentType);
  if (path.reason === 'asset' && !isPage) return { reason: 'asset', sign: Sign.asset };
  if (path.reason === 'download' && !isPage && !isPrefetch && isHandedOver(code, target))
    return { isDownload: true };
  if (path.reason && (!isPage || path.reason === 'monitor')) return { reason: path.reason };
  if (hasQuery && !isPage && ASSET_QUERY.test(target)) return { reason: 'asset', sign: Sign.asset };
  if (hasQuery && FEED_QUERY.test(target)) return { reason: 'feed' };
  if (isTyped && !isPage) return { reason: 'asset' };
  if (isPrefetch)
    return code === 200 || code === 304 ? { background: { kind: 'prefetch' } } : { reason: PREFETCH };
  if (!isBlank(destination) && destination !== 'document') return { reason: 'asset' };
  if (isRedirect) return { reason: 'redirect' };
  if (notFound) return { notFound };
  if (code === 200 || code === 304 || code === 203) return {};
  return { reason: code > 100 && code < 300 ? 'data' : 'error' };
}
