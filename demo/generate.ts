import { type Random, seededRandom } from '../support/random.js';
import { simulate } from './simulate.js';
import type { SimulatedAudience, SimulatedPage, SimulatedSite, Want } from './site.js';
import { cumulative, drawCumulative } from './terrain.js';

export interface SiteOptions {
  /** At least 20. */
  pages: number;
  seed?: number;
  /** From 1 to 8. */
  audiences?: number;
  /** Plants one link that visitors want and that the site lacks, as `wants[0]`. */
  missingLink?: boolean;
}

const TOPICS = {
  cooking: 'recipe oven flour butter sauce garlic pastry roast',
  cycling: 'bicycle saddle pedal helmet tyre gear brake sprint',
  astronomy: 'telescope planet comet orbit galaxy eclipse nebula lunar',
  finance: 'mortgage pension loan budget tax dividend credit invoice',
  music: 'guitar chord melody piano rhythm concert violin tempo',
  sailing: 'yacht harbour anchor mast tide keel rudder regatta',
  pottery: 'clay kiln glaze ceramic porcelain vase teapot stoneware',
  chess: 'gambit bishop rook pawn endgame checkmate knight tournament',
};
const SOURCES = ['google.com', 'bing.com', 'duckduckgo.com', 'reddit.com', 'newsletter'];
const GLUE = 'the of and to in is for with that on'.split(' ');
const SYLLABLES = 'ba do fi gu ka lo mi nu pa ro ti vu za be co du'.split(' ');
const FOOTER = ['/about', '/contact'];
const CHILDREN = 9;
const WORDS_A_PAGE = 80;
/** The chance that a page is on the topic of the section above it. */
const ON_TOPIC = 0.7;

const anyOf = <Item>(items: readonly Item[], random: Random): Item =>
  items[Math.floor(random() * items.length)];

/** A made-up word that no audience cares for. */
function fillerWord(rank: number): string {
  return `${(rank + 256).toString(16).replace(/./g, (digit) => SYLLABLES[parseInt(digit, 16)])}n`;
}

function makeAudiences(count: number, random: Random): SimulatedAudience[] {
  const total = (count * (count + 5)) / 2;
  return Object.entries(TOPICS)
    .slice(0, count)
    .map(([name, words], index) => ({
      name,
      words: words.split(' '),
      share: (count + 2 - index) / total,
      weekend: 0.4 + random(),
      sources: { direct: 2, 'google.com': 3, [anyOf(SOURCES, random)]: 4 },
      devices: { desktop: 1 + 5 * random(), mobile: 1 + 5 * random(), tablet: 0.5 },
    }));
}

/** Picks two well-visited pages that are a few clicks apart. */
function plantWant(site: SimulatedSite, random: Random): Want {
  const views = new Map<string, number>();
  for (const session of simulate(site, { sessions: 3000 })) {
    for (const { page } of session.views) views.set(page, (views.get(page) ?? 0) + 1);
  }
  const busiest = site.pages
    .filter(({ url }) => !site.menu.includes(url) && !FOOTER.includes(url))
    .sort((a, b) => (views.get(b.url) ?? 0) - (views.get(a.url) ?? 0));
  const from = anyOf(busiest.slice(0, 5), random);
  const unlinked = busiest.filter(({ url }) => url !== from.url && !from.links.includes(url));
  return { from: from.url, to: anyOf(unlinked.slice(0, 60), random).url, share: 0.25 + 0.15 * random() };
}

/** A site of any size: a tree of sections under a menu, with links across it between related pages. */
export function generateSite(options: SiteOptions): SimulatedSite {
  const { pages: count, seed = 1, audiences: audienceCount = 4, missingLink = false } = options;
  const random = seededRandom(seed, count);
  const audiences = makeAudiences(audienceCount, random);
  const fillers = Array.from({ length: 300 + count * 2 }, (_, rank) => fillerWord(rank));
  const fillerOdds = cumulative(fillers.map((_, rank) => 1 / (rank + 5)));
  const filler = (): string => fillers[drawCumulative(fillerOdds, random())];

  const pages: SimulatedPage[] = [];
  const topics: (SimulatedAudience | undefined)[] = [];
  const addPage = (url: string, topic?: SimulatedAudience): void => {
    const density = topic ? 0.05 + 0.15 * random() : 0;
    const word = (): string => {
      if (topic && random() < density) return anyOf(topic.words, random);
      return random() < 0.3 ? anyOf(GLUE, random) : filler();
    };
    const title = `${topic ? anyOf(topic.words, random) : filler()} ${filler()} ${pages.length}`;
    const text = `${Array.from({ length: WORDS_A_PAGE }, word).join(' ')}.`;
    pages.push({ url, title: title[0].toUpperCase() + title.slice(1), text, links: [], language: 'en' });
    topics.push(topic);
  };

  addPage('/');
  for (const audience of audiences) addPage(`/${audience.name}`, audience);
  addPage('/news');
  const menu = pages.map(({ url }) => url);
  for (let child = 0; pages.length < count - FOOTER.length; child++) {
    // The menu's sections fill evenly, and each later page takes its children in turn.
    const sections = menu.length - 1;
    const parent = 1 + (child < sections * CHILDREN ? child % sections : Math.floor(child / CHILDREN));
    const url = `${pages[parent].url}/p${pages.length}`;
    pages[parent].links.push(url);
    addPage(url, random() < ON_TOPIC ? topics[parent] : anyOf([...audiences, undefined], random));
  }

  const byTopic = new Map(audiences.map((topic) => [topic, pages.filter((_, id) => topics[id] === topic)]));
  for (const [id, page] of pages.entries()) {
    const topic = topics[id];
    for (let related = 3 + Math.floor(random() * 4); related > 0; related--) {
      const pool = topic && random() < 0.5 ? byTopic.get(topic)! : pages;
      page.links.push(pool[Math.floor(random() ** 2 * pool.length)].url);
    }
  }
  for (const url of FOOTER) addPage(url);
  for (const page of pages) {
    page.links = [...new Set([...menu, ...page.links, ...FOOTER])].filter((link) => link !== page.url);
  }

  const site: SimulatedSite = { pages, menu, footer: FOOTER, audiences, wants: [] };
  return missingLink ? { ...site, wants: [plantWant(site, random)] } : site;
}
