import type { LinkChange, WhatIf } from '../../../../contract/report/suggestions.js';
import { indices, largest } from '../../../../support/arrays.js';
import { UserError } from '../../../../support/errors.js';
import { seededRandom } from '../../../../support/random.js';
import { Sequences } from '../../../../support/sequences.js';
import { spelled } from '../../../../support/spelling.js';
import { Colony } from '../../forecasters/colony/colony.js';
import { LEARNERS } from '../../forecasters/index.js';
import { pageNamer, unpackModel } from '../../run/model.js';
import { measureDemand } from './demand.js';
import { addLink, removeLink, roundEffect, tenths } from './release.js';
import { viewColumnsOf } from './view-columns.js';

const PAGES_SHOWN = 8;
/** A page that moves by less than this share of the largest move is lost in the ants' luck. */
const LEAST_SHIFT = 0.05;
/** So many visits that go straight to a new page show a link: more of them where the crawl did not see it. */
const PROOF_OF_A_LINK = { visits: 3, shareIfCrawled: 0.05 };

/** Gives a function that releases a run's trained ants on the site with one link added or removed. */
export function loadWhatIf(model: Uint8Array): (question: LinkChange) => WhatIf {
  const unpacked = unpackModel(model);
  const { method, learned, weeklySessions, mainGoal } = unpacked;
  const ants = LEARNERS[method].colonyOf?.(learned);
  if (!ants) {
    throw new UserError('Only the colony can try a link; analyze again with the colony method.');
  }
  const { graph, columns } = ants.data;
  const { names, gone } = graph;
  const colony = new Colony(ants);
  const visits = viewColumnsOf(columns, names.length, weeklySessions, 0, mainGoal);

  const pageOf = pageNamer(unpacked);
  const idOf = (url: string): number => {
    const id = url.trim() ? colony.pages.find(pageOf(url.trim())) : undefined;
    if (id === undefined)
      throw new UserError(`The run knows no page "${url}"; give its path as the report shows it.`);
    if (gone[id]) throw new UserError(`${names[id]} has been deleted; choose a page that exists.`);
    return id;
  };

  return ({ change, ...question }) => {
    const [from, to] = [idOf(question.from), idOf(question.to)];
    if (from === to) throw new UserError('A link joins two pages; give two different ones.');
    const demand = measureDemand(visits, from, to);
    const linked = Sequences.revive(graph.links).at(from).includes(to);
    if (change === 'add' && linked) {
      throw new UserError(`${names[from]} already links to ${names[to]}; try removing that link instead.`);
    }
    const isCrawled = Sequences.revive(graph.links).lengthOf(from) > 0;
    if (
      change === 'add' &&
      demand.fresh >=
        Math.max(PROOF_OF_A_LINK.visits, isCrawled ? PROOF_OF_A_LINK.shareIfCrawled * demand.visits : 0)
    ) {
      throw new UserError(
        `${spelled(demand.fresh)} visits went straight from ${names[from]} to ${names[to]}, so that link seems to exist; try removing it instead.`,
      );
    }
    if (change === 'remove' && !linked && demand.fresh === 0) {
      throw new UserError(`No link from ${names[from]} to ${names[to]} is known; try adding one instead.`);
    }
    if (demand.visits === 0) {
      throw new UserError(
        `No recent visit saw ${names[from]}, so there is nothing to go by; choose a busier page.`,
      );
    }

    const experiment = { graph, visits, colony, from, to, demand, random: seededRandom(from, to) };
    const { effect, shifts } = change === 'add' ? addLink(experiment, true) : removeLink(experiment);
    const pages = largest(indices(names.length), PAGES_SHOWN, (page) => Math.abs(shifts[page]))
      .filter((page, _, [most]) => Math.abs(shifts[page]) >= LEAST_SHIFT * Math.abs(shifts[most]))
      .map((page) => {
        const before = visits.counts[page] * visits.weekly;
        return { page: names[page], before: tenths(before), after: tenths(before + shifts[page]) };
      })
      .filter(({ before, after }) => before !== after);
    return {
      change,
      from: names[from],
      to: names[to],
      effect: roundEffect(effect),
      ...(mainGoal && { goal: mainGoal.name }),
      pages,
    };
  };
}
