import { indices } from '../../../support/arrays.js';
import { Sequences } from '../../../support/sequences.js';
import type { Lists } from '../../../support/sparse.js';

/** A walk's choice of a page from a menu. */
export interface Click {
  walk: number;
  step: number;
  menu: number;
  page: number;
}

/** What each page offers: its links or, where those are unknown or were not used, the whole site. */
export class Menus {
  /** By page: its pull on anybody to whom it is offered. */
  readonly pull: Float64Array[];
  private readonly menus: Sequences;
  private readonly wholeSite: number;

  constructor(links: Lists, walks: Sequences) {
    const linked = Sequences.revive(links);
    this.wholeSite = linked.count;
    this.menus = Sequences.from([
      ...indices(linked.count).map((page) => linked.at(page)),
      indices(linked.count),
    ]);
    const [chosen, offered, jumpedTo] = indices(3).map(() => new Float64Array(linked.count));
    const uses = new Float64Array(linked.count);
    for (const { menu, page } of this.clicksOf(walks)) {
      if (menu === this.wholeSite) jumpedTo[page]++;
      else [uses[menu], chosen[page]] = [uses[menu] + 1, chosen[page] + 1];
    }
    for (const [menu, count] of uses.entries())
      for (const page of linked.at(menu)) offered[page] += count / linked.lengthOf(menu);
    this.pull = [chosen.map((count, page) => (count + 3) / (offered[page] + 3)), jumpedTo];
  }

  /** Returns to a page say nothing of interests, nor does a jump off a page whose links are known. */
  clicksOf(walks: Sequences): Click[] {
    return indices(walks.count).flatMap((walk) => {
      const pages = walks.at(walk).subarray(0, 20);
      return indices(pages.length).flatMap((step) => {
        const page = pages[step];
        if (step === 0 || pages.indexOf(page) < step) return [];
        const links = this.menus.at(pages[step - 1]);
        if (links.length === 0) return [{ walk, step, menu: this.wholeSite, page }];
        return links.includes(page) ? [{ walk, step, menu: pages[step - 1], page }] : [];
      });
    });
  }

  offer(menu: number): { pages: Int32Array; pull: Float64Array } {
    return { pages: this.menus.at(menu), pull: this.pull[Number(menu === this.wholeSite)] };
  }
}
