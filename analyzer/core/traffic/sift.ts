import type { Snapshot } from '../../../contract/snapshot.js';
import { type Draft, type Drafts, lengthOfDraft } from './drafts.js';
import type { Census, SetAsideReason } from './index.js';
import { markUnreportedMissing } from './missing.js';
import { excessOfNetworks, tellsNetworksApart } from './networks.js';
import { longestPlausible } from './strays.js';

export interface Sifted {
  /** Oldest first. */
  kept: Draft[];
  /** Those of them that met more than missing pages. */
  sessions: Draft[];
  setAside: Census['setAside'];
  tellsApart: boolean;
}

export function addSetAside(
  setAside: Census['setAside'],
  reason: SetAsideReason,
  sessions: number,
  views: number,
): void {
  const counts = (setAside[reason] ??= { sessions: 0, views: 0 });
  counts.sessions += sessions;
  counts.views += views;
}

/** The sessions that can be believed, and a count of the others. `dated` picks those with sound start times. */
export function sift(
  drafts: Drafts,
  snapshot: Snapshot | undefined,
  dated: (starts: number[]) => { first: number; end: number },
): Sifted {
  const setAside: Census['setAside'] = {};
  let kept = drafts.all.toSorted((a, b) => a.start - b.start || (a.id < b.id ? -1 : 1));
  const leaveOut = (reason: SetAsideReason, isLeftOut: (draft: Draft, index: number) => boolean): void => {
    kept = kept.filter((draft, index) => {
      if (!isLeftOut(draft, index)) return true;
      addSetAside(setAside, reason, 1, lengthOfDraft(draft) + draft.reloads + draft.notFound);
      return false;
    });
  };
  const tellsApart = tellsNetworksApart(kept);
  // First, since a flood can be large enough to pass for the site's usual dates and lengths.
  if (tellsApart) {
    const excess = excessOfNetworks(drafts, kept);
    leaveOut('one-network', (draft) => excess.has(draft));
  }
  const { first, end } = dated(kept.map(({ start }) => start));
  leaveOut('stray-date', (_, index) => index < first || index >= end);
  const longest = longestPlausible(new Int32Array(kept.map(lengthOfDraft)));
  leaveOut('overlong-visit', (draft) => lengthOfDraft(draft) > longest);
  markUnreportedMissing(drafts, kept, snapshot);
  return { kept, sessions: kept.filter((draft) => lengthOfDraft(draft) > 0), setAside, tellsApart };
}
