import { impliedView, withoutRepeatedIds } from '../../../contract/event.js';
import { toPage } from '../../../contract/page/index.js';
import { withoutSeal } from '../../../contract/page/seal.js';
import {
  attributionOf,
  type Client,
  clientOf,
  type Session,
  type SessionEvent,
  type View,
} from '../../../contract/session.js';
import type { VisitorKind } from '../hits.js';
import { cutWhenIdle } from '../order.js';

/** The same for one address, whatever the rules on parameters and on secrets were when it was stored. */
export const pathKey = (page: string): string =>
  (toPage(withoutSeal(page).replace(/[?#].*/s, '')) ?? page).toLowerCase();

const keyOf = (item: View | SessionEvent) =>
  `${item.time} ${'name' in item ? item.name : pathKey(item.page)}`;
const byTime = (a: { time: number }, b: { time: number }) => a.time - b.time;

export const recordedViews = ({ views }: Session): View[] => views.filter(({ implied }) => !implied);
export const eventsOf = ({ events = [] }: Session): SessionEvent[] => events;

/** The views or events that `others` lack. A reload within one second is two views, so repeats are counted. */
export function missingFrom<Item extends View | SessionEvent>(others: Item[], items: Item[]): Item[] {
  if (others.length === 0) return items;
  const counts = new Map<string, number>();
  for (const item of others) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(keyOf(item)) ?? 0;
    counts.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

/** What one visitor's stored sessions hold, each once: an interrupted import may have left one beside its successor. */
export function distinct<Item extends View | SessionEvent>(
  stored: Session[],
  itemsOf: (session: Session) => Item[],
): Item[] {
  let items: Item[] = [];
  for (const session of stored) items = items.concat(missingFrom(items, itemsOf(session)));
  return items;
}

function union<Item extends View | SessionEvent>(
  stored: Session[],
  fresh: Session[],
  itemsOf: (session: Session) => Item[],
): Item[] {
  const added = fresh.flatMap(itemsOf);
  const kept = missingFrom(added, distinct(stored, itemsOf)).sort(byTime);
  return (kept[0]?.time <= added[0]?.time ? kept.concat(added) : added.concat(kept)).sort(byTime);
}

/** When each of a visitor's sessions begins. A log's downloads prolong no visit. */
function startsOf(kind: VisitorKind, views: View[], events: SessionEvent[]): number[] {
  if (kind === 'session') return [-Infinity];
  const activity = kind === 'client' ? views : [...views, ...events].sort(byTime);
  return cutWhenIdle(activity).map(([{ time }]) => time);
}

/**
 * The sessions that one file with both the stored and the fresh lines would have given.
 * `idOf` names a session by its start. Without it, they are one session whose id was given.
 */
export function mergeSessions(
  kind: VisitorKind,
  stored: Session[],
  fresh: Session[],
  idOf?: (start: number) => string,
): Session[] {
  if (stored.length === 0) return fresh;
  const [allViews, allEvents] = [union(stored, fresh, recordedViews), union(stored, fresh, eventsOf)];
  const all = [...fresh, ...stored];
  const byEntry = new Map(all.map((session) => [recordedViews(session)[0] ?? session.events![0], session]));
  const client = all.reduce<Client>((known, session) => ({ ...clientOf(session), ...known }), {});
  return startsOf(kind, allViews, allEvents).map((start, index, starts) => {
    const isWithin = ({ time }: { time: number }) => time >= start && time < (starts[index + 1] ?? Infinity);
    const views = allViews.filter(isWithin);
    const events = withoutRepeatedIds(allEvents.filter(isWithin));
    const entered = byEntry.get(views[0] ?? allEvents.find(isWithin));
    if (views.length === 0) views.push(impliedView(events));
    return {
      id: idOf?.(views[0].time) ?? stored[0].id,
      views,
      ...(events.length > 0 && { events }),
      ...(entered && attributionOf(entered)),
      ...client,
    };
  });
}
