import { isRedacted } from '../../../contract/page/index.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { indices } from '../../../support/arrays.js';
import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import type { Lists } from '../../../support/sparse.js';
import type { PageText } from '../text/terms.js';
import { OTHER_PAGES, type Traffic } from './index.js';
import { outweighs, witnessOf } from './missing.js';

/** Every page that was visited or crawled. Visited pages keep their ids from the traffic. */
export interface SiteGraph {
  names: string[];
  /** By page: the pages it links to, in document order. */
  links: Lists;
  crawled: Uint8Array;
  /** Deleted pages, which are never forecast. */
  gone: Uint8Array;
  /** The patterns of the site's sections. */
  sections: string[];
}

/** Pages that several senders found missing since anybody last saw them. */
function missingSinceLastSeen({ broken, pages, views, start }: Traffic): number[] {
  const lastSeen = new Float64Array(pages.size);
  const goodViews = new Int32Array(pages.size);
  for (let session = 0; session < views.count; session++) {
    for (let view = views.offsets[session]; view < views.offsets[session + 1]; view++) {
      lastSeen[views.items[view]] = start[session];
      goodViews[views.items[view]]++;
    }
  }
  const witnesses = new Map<number, Set<unknown>>();
  for (const step of broken) {
    const id = pages.find(step.page);
    // That some orders have expired does not delete `/order/:id`.
    if (id === undefined || step.time <= lastSeen[id] || isRedacted(step.page)) continue;
    witnesses.set(id, (witnesses.get(id) ?? new Set()).add(witnessOf(step)));
  }
  return [...witnesses].flatMap(([id, { size }]) => (outweighs(size, goodViews[id]) ? [id] : []));
}

export function mapSite(traffic: Traffic, snapshot?: Snapshot): { graph: SiteGraph; texts: PageText[] } {
  const contents = new Map(snapshot?.pages.map((content) => [content.url, content]));
  const pages = new Interner([...traffic.pages.names, ...[...contents.keys()].sort()]);
  const idsOf = (names: readonly string[] = []): number[] =>
    names.map((name) => pages.find(name)).filter((id) => id !== undefined);
  const crawled = Uint8Array.from(pages.names, (name) => Number(contents.has(name)));
  // A server may answer any address with a shell, so that is no proof of a page.
  const answers = (page: number): boolean => crawled[page] === 1 && !contents.get(pages.names[page])!.isShell;
  const gone = new Uint8Array(pages.size);
  for (const page of [...idsOf(snapshot?.gone), ...idsOf([OTHER_PAGES]), ...missingSinceLastSeen(traffic)])
    gone[page] = Number(!answers(page));

  const links = pages.names.map((name, page) =>
    [...new Set(idsOf(contents.get(name)?.links))].filter((target) => target !== page && !gone[target]),
  );
  const texts = indices(pages.size).map((id): PageText => {
    const page = pages.names[id];
    const { title, text = '', language, isShell } = contents.get(page) ?? {};
    const seen = traffic.titles.get(id);
    return { page, title: (isShell ? seen || title : title || seen) ?? '', text, language };
  });
  return {
    graph: {
      names: pages.names,
      links: Sequences.from(links),
      crawled,
      gone,
      sections: traffic.sections.names,
    },
    texts,
  };
}
