import { memoize } from '../support/memo.js';
import type { Session } from './session.js';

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
    ['deepseek.com'],
    ['grok.com'],
  ],
  mail: [
    ['gmail.com', 'mail\\.google\\.com|com\\.google\\.android\\.gm'],
    ['outlook.com', 'outlook\\.(live|office|office365)\\.com|com\\.microsoft\\.office\\.outlook'],
  ],
  search: [
    [
      'google.com',
      'google(\\.com?)?\\.[a-z]{2}|com\\.google\\.android\\.googlequicksearchbox|adwords|google[ _-]?ads',
    ],
    ['bing.com', '[a-z]{2}\\.bing\\.com'],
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
    ['facebook.com', 'fb|com\\.facebook\\..*'],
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

const PAID = /^(cp[cmva]|ppc|paid.*|.*[ _-]paid|display|banner|retargeting|remarketing|ads?|sem)$/;
const MAIL = /(^|[ ._-])(e-?mail|(web)?mail|newsletters?)([ ._-]|$)/;
const BY_MEDIUM: [RegExp, Channel][] = [
  [PAID, 'paid'],
  [MAIL, 'mail'],
  [/^(organic[ _-])?social/, 'social'],
  [/^(organic|search)$/, 'search'],
];

const NO_CONTEXT = {};
const identify = memoize((source): { name: string; channel: Channel } => {
  const bare = source.toLowerCase().replace(/^(www|m|l|lm|mobile)\.(?=.+\.)/, '');
  return (
    KNOWN.find(({ pattern }) => pattern.test(bare)) ?? {
      name: source,
      channel: MAIL.test(bare) ? 'mail' : 'referral',
    }
  );
}, 500_000);

/** The one name of whoever sent a visit. Sessions keep what was sent, so a better list applies to history too. */
export function sourceName(source: string | undefined): string {
  return source === undefined ? 'direct' : identify(source, NO_CONTEXT).name;
}

/** A medium says more than the source does: Google sends paid visits too. */
export function channelOf({
  source,
  medium,
  campaign,
}: Pick<Session, 'source' | 'medium' | 'campaign'>): Channel {
  const named = medium && BY_MEDIUM.find(([pattern]) => pattern.test(medium.toLowerCase()));
  if (named) return named[1];
  if (source !== undefined) return identify(source, NO_CONTEXT).channel;
  return medium || campaign ? 'referral' : 'direct';
}
