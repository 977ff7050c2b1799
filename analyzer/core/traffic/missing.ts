import { isRedacted } from '../../../contract/page/index.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { firstWhere } from '../../../support/arrays.js';
import { type Draft, type Drafts, NO_TITLE } from './drafts.js';
import { type BrokenStep, NO_NETWORK } from './index.js';

/** It takes this many witnesses to outweigh a page's good views, or as many as it had. */
const WITNESSES_OF_LOSS = 3;

export const outweighs = (witnesses: number, goodViews: number): boolean =>
  witnesses >= Math.min(WITNESSES_OF_LOSS, goodViews);

export const witnessOf = (step: Pick<BrokenStep, 'network'>): unknown =>
  step.network === NO_NETWORK ? step : step.network;

/** What is known of an address that somebody found missing. */
interface History {
  /** When a crawl, or a browser that tells the status, found it there or not. */
  answers: { time: number; isMissing: boolean }[];
  /** Ids of the titles that it had while missing. */
  errorTitles: Set<number | undefined>;
  witnesses: Set<unknown>;
  goodViews: number;
  isGone: boolean;
  /** The last view of it whose status is unknown. */
  latest?: { time: number; title: number };
}

/** By drafted page, with only the answers that said "not found". */
function historiesOfMissing({ pages, titles }: Drafts, sessions: readonly Draft[], snapshot?: Snapshot) {
  const histories = new Map<number, History>();
  const note = (name: string, time: number, title?: string): History | undefined => {
    const page = pages.find(name);
    // That some orders have expired says nothing of the others.
    if (page === undefined || isRedacted(name)) return undefined;
    if (!histories.has(page))
      histories.set(page, {
        answers: [],
        errorTitles: new Set(),
        witnesses: new Set(),
        goodViews: 0,
        isGone: false,
      });
    const history = histories.get(page)!;
    history.answers.push({ time, isMissing: true });
    if (title) history.errorTitles.add(titles.find(title));
    return history;
  };
  for (const { broken } of sessions)
    for (const step of broken ?? []) note(step.page, step.time, step.title)?.witnesses.add(witnessOf(step));
  if (!snapshot) return histories;

  const { takenAt, gone, losses } = snapshot;
  for (const page of gone) {
    const history = note(page, takenAt);
    if (history) history.isGone = true;
  }
  for (const { page, since, lastSeen, title } of losses ?? []) {
    const history = note(page, since, title);
    if (lastSeen !== undefined) history?.answers.push({ time: lastSeen, isMissing: false });
  }
  for (const { url, isShell } of snapshot.pages)
    if (!isShell) histories.get(pages.find(url) ?? -1)?.answers.push({ time: takenAt, isMissing: false });
  return histories;
}

/** Adds what the views say to the histories, and gives the ids of the titles that real pages have. */
function addViews(drafts: Drafts, sessions: readonly Draft[], histories: Map<number, History>): Set<number> {
  const realTitles = new Set<number>();
  for (const draft of sessions) {
    for (let view = draft.firstView; view < draft.endView && !draft.isImplied; view++) {
      const title = drafts.title[view];
      if (draft.knowsStatus) realTitles.add(title);
      const history = histories.get(drafts.page[view]);
      if (!history) continue;
      const time = drafts.timeOf(draft, view);
      if (draft.knowsStatus) {
        history.answers.push({ time, isMissing: false });
        history.goodViews++;
      } else if (time > (history.latest?.time ?? -Infinity)) history.latest = { time, title };
    }
  }
  return realTitles;
}

/** Whether the answers on either side of a view say that its address was missing. */
function wasMissing({ answers, errorTitles, latest }: History, time: number, title: number): boolean {
  const next = firstWhere(answers.length, (at) => answers[at].time > time);
  if (answers.at(next)?.isMissing === false) return false;
  if (next > 0) return answers[next - 1].isMissing;
  // Before the first answer, another title than the error page's shows a page that was deleted since.
  return title === NO_TITLE || (errorTitles.size > 0 ? errorTitles.has(title) : title === latest!.title);
}

/**
 * Finds the views of missing pages among those whose status is unknown. Such a view has a title that only error
 * pages have, or came while all who could tell found its address missing.
 */
export function markUnreportedMissing(drafts: Drafts, sessions: readonly Draft[], snapshot?: Snapshot): void {
  const unsure = sessions.filter(({ knowsStatus, isImplied }) => !knowsStatus && !isImplied);
  if (unsure.length === 0) return;
  const histories = historiesOfMissing(drafts, sessions, snapshot);
  const realTitles = addViews(drafts, sessions, histories);
  for (const { title } of snapshot?.pages ?? []) realTitles.add(drafts.titles.find(title) ?? NO_TITLE);
  for (const [page, { answers, isGone, witnesses, goodViews }] of histories) {
    if (isGone || outweighs(witnesses.size, goodViews)) answers.sort((a, b) => a.time - b.time);
    else histories.delete(page);
  }
  // Only the crawl's hold for every address, since a visitor's title is the sender's own text.
  const errorTitles = new Set(snapshot?.losses?.map(({ title }) => title && drafts.titles.find(title)));

  for (const draft of unsure) {
    const isMissing = (view: number): boolean => {
      const [history, title] = [histories.get(drafts.page[view]), drafts.title[view]];
      if ((errorTitles.has(title) || history?.errorTitles.has(title)) && !realTitles.has(title)) return true;
      return history !== undefined && wasMissing(history, drafts.timeOf(draft, view), title);
    };
    let view = draft.firstView;
    while (view < draft.endView && !isMissing(view)) view++;
    if (view < draft.endView) drafts.markMissing(draft, isMissing);
  }
}
