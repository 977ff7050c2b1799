import type { SessionEvent, View } from './session.js';

/** The events that are captured with no code. */
export const DOWNLOAD = 'download';
export const OUTBOUND = 'outbound';
export const FORM_SUBMIT = 'form-submit';

/** Where a visit took place if none of its events says. No address has this name. */
const UNKNOWN_PAGE = '/:unknown';

/** The view of a visit that has only these events, so that a purchase is not lost with its page view. */
export function impliedView(events: SessionEvent[]): View {
  return { page: events.find(({ page }) => page)?.page ?? UNKNOWN_PAGE, time: events[0].time, implied: true };
}

/** Of events in order of time that share a name and an id, keeps the first with a value, or else the first. */
export function withoutRepeatedIds(events: SessionEvent[]): SessionEvent[] {
  if (events.length < 2) return events;
  const keyOf = ({ name, id }: SessionEvent) => `${name}\n${id}`;
  const best = new Map<string, SessionEvent>();
  for (const event of events) {
    if (event.id === undefined) continue;
    const earlier = best.get(keyOf(event));
    if (!earlier || (earlier.value === undefined && event.value !== undefined)) best.set(keyOf(event), event);
  }
  return events.filter((event) => event.id === undefined || best.get(keyOf(event)) === event);
}
