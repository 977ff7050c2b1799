import { expect, test } from 'vitest';
import { admit } from '../../collector/admit.js';
import { cleanTag } from '../../collector/campaigns.js';
import { channelOf, sourceName } from '../../contract/channel.js';
import { attributionOf } from '../../contract/session.js';

const RULES = { origins: ['https://example.com'], keepParameters: [] };

test.each([
  [undefined, undefined, 'direct', 'direct'],
  ['(direct)', undefined, 'direct', 'direct'],
  ['com.google.android.googlequicksearchbox', undefined, 'google.com', 'search'],
  ['google.co.uk', 'referral', 'google.com', 'search'],
  ['google', 'brand_cpc', 'google.com', 'paid'],
  ['adwords', undefined, 'google.com', 'paid'],
  ['docs.google.com', undefined, 'docs.google.com', 'referral'],
  ['com.google.android.gm', undefined, 'gmail.com', 'mail'],
  ['gemini.google.com', undefined, 'gemini.google.com', 'AI assistant'],
  ['perplexity', undefined, 'perplexity.ai', 'AI assistant'],
  ['l.facebook.com', undefined, 'facebook.com', 'social'],
  ['ig', 'organic', 'instagram.com', 'social'],
  ['https://www.facebook.com/', 'paid_social', 'facebook.com', 'paid'],
  ['partner', 'non-paid', 'partner', 'referral'],
  ['small-engine', 'organic', 'small-engine', 'search'],
  ['weekly', 'E-Mail', 'weekly', 'mail'],
  ['dailymail.co.uk', undefined, 'dailymail.co.uk', 'referral'],
  [undefined, 'poster', 'direct', 'referral'],
])('%s with the medium %s is %s, and %s', (source, medium, name, channel) => {
  expect([sourceName(source), channelOf({ source, medium })]).toEqual([name, channel]);
});

test.each([
  [
    'utm_source=News&utm_medium=email&utm_campaign=Spring+Sale',
    { source: 'news', medium: 'email', campaign: 'spring sale' },
  ],
  ['mtm_campaign=a&pk_medium=b', { source: 'blog.example', medium: 'b', campaign: 'a' }],
  ['gclid=SECRET', { source: 'google.com', medium: 'cpc' }],
  ['msclkid=SECRET&utm_source=x1&utm_medium=9A780E', { source: 'x1', medium: 'cpc' }],
  ['gclid=SECRET&utm_source=news&utm_medium=email', { source: 'news', medium: 'email' }],
  ['fbclid=SECRET', { source: 'blog.example' }],
  ['utm_campaign=ann%40example.com&gclid=', { source: 'blog.example', campaign: ':email' }],
])('reads the campaign of ?%s', (query, expected) => {
  const admitted = admit({ url: `/?${query}`, referrer: 'https://blog.example/' }, RULES);
  expect(attributionOf(admitted)).toEqual(expected);
  expect(JSON.stringify(admitted)).not.toMatch(/secret/i);
});

test('a known sender is not hidden as a code, and any other is', () => {
  expect(sourceName(cleanTag('com.google.android.googlequicksearchbox'))).toBe('google.com');
  expect(cleanTag('com.example.Xq7Zk2Wv9Jp4Lr8Tb3Nd')).toBe('com.example.:token');
});
