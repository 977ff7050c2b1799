import { memoizeText } from '../support/memo.js';
import type { Attribution } from './session.js';

export type Channel = 'search' | 'paid' | 'social' | 'mail' | 'AI assistant' | 'referral' | 'direct';

/**
 * Senders that go by several names. Each line is the name to show, and then a pattern for the others: hosts,
 * Android apps and what people write in `utm_source`. The first line that fits wins.
 */
const SENDERS: Partial<Record<Channel, [name: string, others?: string][]>> = {
  'AI assistant': [
    ['chatgpt.com', '(chat\\.)?openai(\\.com)?|com\\.openai\\..*'],
    ['perplexity.ai', 'ai\\.perplexity\\..*'],
    ['gemini.google.com', 'bard\\.google\\.com'],
    ['claude.ai', 'com\\.anthropic\\..*'],
    ['copilot.microsoft.com', 'copilot\\.com'],
    ['deepseek.com', 'chat\\.deepseek\\.com'],
    ['mistral.ai', 'chat\\.mistral\\.ai'],
    ['grok.com'],
  ],
  mail: [
    ['gmail.com', 'mail\\.google\\.com|com\\.google\\.android\\.gm'],
    ['outlook.com', 'outlook\\.(live|office|office365)\\.com|com\\.microsoft\\.office\\.outlook'],
  ],
  search: [
    [
      'google.com',
      'google(\\.com?)?\\.[a-z]{2}|com\\.google\\.android\\.googlequicksearchbox|adwords|google[ _-]?ads|googleadservices\\.com',
    ],
    ['bing.com', '[a-z]{2}\\.bing\\.com|(bing|microsoft)[ _-]?ads'],
    ['duckduckgo.com'],
    ['yahoo.com', '(.+\\.)?search\\.yahoo\\.(com|co\\.jp)'],
    ['yandex.com', 'yandex(\\.com)?\\.[a-z]{2}|ya\\.ru'],
    ['baidu.com'],
    ['ecosia.org'],
    ['search.brave.com', 'brave'],
    ['seznam.cz', 'search\\.seznam\\.cz'],
    ['naver.com', '(m\\.)?search\\.naver\\.com'],
    ['qwant.com'],
    ['startpage.com'],
    ['kagi.com'],
  ],
  social: [
    ['facebook.com', 'fb|meta|business\\.facebook\\.com|com\\.facebook\\..*'],
    ['instagram.com', 'ig|com\\.instagram\\..*'],
    ['x.com', 't\\.co|twitter(\\.com)?|com\\.twitter\\..*'],
    ['linkedin.com', 'lnkd\\.in|com\\.linkedin\\..*'],
    ['reddit.com', '(old|out)\\.reddit\\.com|com\\.reddit\\..*'],
    ['youtube.com', 'youtu\\.be|com\\.google\\.android\\.youtube'],
    ['pinterest.com', 'pinterest(\\.com?)?\\.[a-z]{2}|[a-z]{2}\\.pinterest\\.com|com\\.pinterest'],
    ['tiktok.com'],
    ['threads.com', 'threads\\.net'],
    ['bsky.app', 'bluesky|go\\.bsky\\.app'],
    ['news.ycombinator.com', 'hacker[ _-]?news'],
    ['whatsapp.com', 'wa\\.me|com\\.whatsapp'],
    ['telegram.org', 't\\.me|org\\.telegram\\..*'],
  ],
};

const KNOWN = Object.entries(SENDERS).flatMap(([channel, senders]) =>
  senders.map(([name, others = '$.']) => {
    // `perplexity` is `perplexity.ai`, but `search` is not `search.brave.com`.
    const bare = name.replace(/^(search|news)\./, '').split('.')[0];
    return {
      name,
      channel: channel as Channel,
      pattern: new RegExp(`^(${name.replaceAll('.', '\\.')}|${bare}|${others})$`),
    };
  }),
);

const PAID =
  /(^|[ ._-])(cp[cmva]|ppc|(?<!non.)paid[a-z]*|display|banners?|retargeting|remarketing|ads?|sem|pmax)([ ._-]|$)/;
/** Sources that send nothing but advertisements. */
const AD_NETWORK =
  /^(adwords|(google|bing|microsoft)[ _-]?ads)$|(^|\.)(googleadservices\.com|googlesyndication\.com|doubleclick\.net)$/;
const MAIL = /(^|[ ._-])(e-?mail|(web)?mail|newsletters?)([ ._-]|$)/;
const BY_MEDIUM: [RegExp, Channel][] = [
  [MAIL, 'mail'],
  [PAID, 'paid'],
  [/^(organic[ _-])?social/, 'social'],
  [/^(organic|(organic[ _-])?search|seo)$/, 'search'],
  [/^referral$/, 'referral'],
];

const identify = memoizeText((source): { name: string; channel: Channel } => {
  const spelled = source.toLowerCase().replace(/^(https?:\/\/)?(www\.)?|\/$/g, '') || source;
  if (/^\(?(direct|none)\)?$/.test(spelled)) return { name: 'direct', channel: 'direct' };
  const bare = spelled.replace(/^(m|l|lm|mobile|web)\.(?=.+\.)/, '');
  const known = KNOWN.find(({ pattern }) => pattern.test(bare));
  return {
    name: known?.name ?? spelled,
    channel: AD_NETWORK.test(bare) ? 'paid' : (known?.channel ?? (MAIL.test(bare) ? 'mail' : 'referral')),
  };
}, 500_000);

/** The one name of whoever sent a visit. Sessions keep what was sent, so a better list applies to history too. */
export function sourceName(source: string | undefined): string {
  return source === undefined ? 'direct' : identify(source).name;
}

/** The same, for a sender on the list alone. */
export function knownSourceName(source: string): string | undefined {
  const name = sourceName(source);
  return KNOWN.some((sender) => sender.name === name) ? name : undefined;
}

const readMedium = memoizeText(
  (medium) => BY_MEDIUM.find(([pattern]) => pattern.test(medium.toLowerCase()))?.[1] ?? null,
  100_000,
);

/** The channel that a medium names, if it names one. */
export const channelOfMedium = (medium: string | undefined): Channel | undefined =>
  (medium && readMedium(medium)) || undefined;

/** A medium says more than the source does: Google sends paid visits too. */
export function channelOf({ source, medium, campaign }: Attribution): Channel {
  const named = channelOfMedium(medium);
  // People write `organic` and `referral` for any visit that they did not pay for, so a known sender says more.
  if (named && named !== 'search' && named !== 'referral') return named;
  const bySource = source === undefined ? 'direct' : identify(source).channel;
  if (bySource !== 'direct' && bySource !== 'referral') return bySource;
  return named ?? (medium || campaign ? 'referral' : bySource);
}
