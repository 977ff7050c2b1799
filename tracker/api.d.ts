export interface TrackedEvent {
  event: string;
  /** What it is worth, in the site's own currency. */
  value?: number;
  /** Such as an order's number. Within a visit, events of one name and id count once. */
  id?: string | number;
}

export type Command = 'consent' | 'revoke' | 'opt-out' | 'opt-in' | 'not-found' | TrackedEvent;

declare global {
  interface Window {
    /** Works before the tracker has loaded too: `(window.trailcast ??= [] as Command[]).push('consent')`. */
    trailcast?: { push(command: Command): unknown };
  }
}
