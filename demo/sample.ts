import { SAMPLE_PAGES } from './sample-pages.js';
import { parentOf, type SimulatedAudience, type SimulatedSite } from './site.js';

export const INLINE_LINK = /\[([^\]]+)\]\(([^)]+)\)/g;

const MENU = ['/', '/visit', '/gardens', '/families', '/advice', '/weddings', '/science'];
const FOOTER = ['/about', '/contact', '/privacy'];

const AUDIENCES: SimulatedAudience[] = [
  {
    name: 'Families',
    words: 'children family families playground picnic toddler ticket holiday treasure'.split(' '),
    share: 0.36,
    weekend: 1.6,
    sources: { 'google.com': 5, 'facebook.com': 3, direct: 2 },
    devices: { mobile: 7, desktop: 2, tablet: 1 },
  },
  {
    name: 'Gardeners',
    words: 'soil compost mulch seed sow prune rose bulb cutting'.split(' '),
    share: 0.32,
    weekend: 1.2,
    sources: { 'google.com': 6, newsletter: 2, 'duckduckgo.com': 1, direct: 1 },
    devices: { mobile: 4, desktop: 4, tablet: 2 },
  },
  {
    name: 'Couples',
    words: 'wedding ceremony reception venue guest catering banquet marquee'.split(' '),
    share: 0.19,
    weekend: 0.9,
    sources: { 'instagram.com': 4, 'google.com': 3, 'pinterest.com': 2, direct: 1 },
    devices: { mobile: 6, desktop: 3, tablet: 1 },
  },
  {
    name: 'Researchers',
    words: 'herbarium specimen species research taxonomy conservation dataset laboratory'.split(' '),
    share: 0.13,
    weekend: 0.2,
    sources: { direct: 4, 'scholar.google.com': 3, 'gbif.org': 2, 'google.com': 1 },
    devices: { desktop: 9, mobile: 1, tablet: 0.2 },
  },
];

/** The sample site. It lacks two links that its visitors want, and has one that is broken. */
export function sampleSite(): SimulatedSite {
  const urls = SAMPLE_PAGES.map(([url]) => url);
  const pages = SAMPLE_PAGES.map(([url, title, body]) => {
    const inline = [...body.matchAll(INLINE_LINK)].map(([, , link]) => link);
    const below = urls.filter((other) => parentOf(other) === url);
    const links = [...new Set([...MENU, ...inline, ...below, ...FOOTER])].filter((link) => link !== url);
    return { url, title, text: body.replace(INLINE_LINK, '$1'), links, language: 'en' };
  });
  const wants = [
    { from: '/gardens/roses', to: '/advice/pruning-roses', share: 0.35 },
    { from: '/weddings/glasshouse', to: '/weddings/prices', share: 0.4 },
  ];
  return { pages, menu: MENU, footer: FOOTER, audiences: AUDIENCES, wants };
}
