import { toPage } from '../../../contract/page/index.js';
import { withoutSeal } from '../../../contract/page/seal.js';
import type { Session, View } from '../../../contract/session.js';
import { cutWhenIdle } from '../order.js';

/** The same for one address, whatever the rules on parameters and on secrets were when it was stored. */
export const pathKey = (page: string): string =>
  (toPage(withoutSeal(page).replace(/[?#].*/s, '')) ?? page).toLowerCase();

const keyOf = ({ time, page }: View) => `${time} ${pathKey(page)}`;

/** The views that `others` lack. A reload within one second is two views, so repeats are counted. */
export function viewsMissingFrom(others: View[], views: View[]): View[] {
  if (others.length === 0) return views;
  const counts = new Map<string, number>();
  for (const view of others) counts.set(keyOf(view), (counts.get(keyOf(view)) ?? 0) + 1);
  return views.filter((view) => {
    const count = counts.get(keyOf(view)) ?? 0;
    counts.set(keyOf(view), count - 1);
    return count <= 0;
  });
}

/** One visitor's stored views, each once: an interrupted import may have left a session beside its successor. */
export function distinctViews(stored: Session[]): View[] {
  let views: View[] = [];
  for (const session of stored) views = views.concat(viewsMissingFrom(views, session.views));
  return views;
}

/**
 * The sessions that one file with both the stored and the fresh views would have given.
 * `idOf` names a session by its start. Without it, the views are one session whose id was given.
 */
export function mergeSessions(
  stored: Session[],
  fresh: Session[],
  idOf?: (start: number) => string,
): Session[] {
  if (stored.length === 0) return fresh;
  const freshViews = fresh.flatMap(({ views }) => views);
  const kept = viewsMissingFrom(freshViews, distinctViews(stored)).sort((a, b) => a.time - b.time);
  const views = kept[0]?.time <= freshViews[0]?.time ? kept.concat(freshViews) : freshViews.concat(kept);
  views.sort((a, b) => a.time - b.time);
  const all = [...fresh, ...stored];
  const sources = new Map(all.map(({ views, source }) => [views[0], source]));
  const device = all.find((session) => session.device)?.device;
  return (idOf ? cutWhenIdle(views) : [views]).map((run) => {
    const source = sources.get(run[0]);
    return {
      id: idOf?.(run[0].time) ?? stored[0].id,
      views: run,
      ...(source && { source }),
      ...(device && { device }),
    };
  });
}
