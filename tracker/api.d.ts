export type Command = 'consent' | 'revoke' | 'opt-out' | 'opt-in';

declare global {
  interface Window {
    /** Works before the tracker has loaded too: `(window.trailcast ??= [] as Command[]).push('consent')`. */
    trailcast?: { push(command: Command): unknown };
  }
}
