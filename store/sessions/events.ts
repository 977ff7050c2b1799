import { hash } from 'node:crypto';
import type { SessionEvent } from '../../contract/session.js';

/**
 * MongoDB compares arrays item by item, so of an event's copies `$min` keeps the first that has a value, or
 * else the first. Nulls at the end are left off.
 */
export type StoredEvent = [
  lacksValue: boolean,
  /** On the collector's clock. */
  time: number,
  name: string,
  page?: string | null,
  /** On the clock of the session's views, where it shares that. It places the event exactly among them. */
  browserTime?: number | null,
  value?: number | null,
  id?: string | null,
  detail?: string | null,
];

/** Events with one key are copies of each other. `occurrence` tells apart those that have no id. */
export function eventKey({ name, id }: SessionEvent, occurrence: string): string {
  return hash('sha256', JSON.stringify([name, id ?? [occurrence]]), 'base64url').slice(0, 14);
}

export function toStoredEvent(
  { name, time, page, value, id, detail }: SessionEvent,
  browserTime?: number,
): StoredEvent {
  const stored: StoredEvent = [
    value === undefined,
    time,
    name,
    page ?? null,
    browserTime ?? null,
    value ?? null,
    id ?? null,
    detail ?? null,
  ];
  while (stored[stored.length - 1] === null) stored.pop();
  return stored;
}

/** Whether MongoDB would keep the one copy in place of the other. */
export const isBetterCopy = (
  [lacksValue, time]: StoredEvent,
  [otherLacksValue, otherTime]: StoredEvent,
): boolean => (lacksValue === otherLacksValue ? time < otherTime : otherLacksValue);

/** Events that are in order of time, by their keys. */
export function toStoredEvents(events: SessionEvent[]): Record<string, StoredEvent> {
  const byKey = Object.create(null) as Record<string, StoredEvent>;
  let tie = 0;
  for (const [index, event] of events.entries()) {
    tie = events[index - 1]?.time === event.time ? tie + 1 : 0;
    byKey[eventKey(event, `${event.time} ${tie}`)] = toStoredEvent(event);
  }
  return byKey;
}

/** `fromBrowserClock` places a time as the session's views are placed. Without views there is none. */
export function toEvents(
  stored: Record<string, StoredEvent>,
  fromBrowserClock?: (time: number) => number,
): SessionEvent[] {
  const events = Object.values(stored).map(([, time, name, page, browserTime, value, id, detail]) => {
    const event: SessionEvent = { name, time };
    if (fromBrowserClock && typeof browserTime === 'number') event.time = fromBrowserClock(browserTime);
    if (page) event.page = page;
    if (typeof value === 'number') event.value = value;
    if (id) event.id = id;
    if (detail) event.detail = detail;
    return event;
  });
  return events.sort((a, b) => a.time - b.time);
}
