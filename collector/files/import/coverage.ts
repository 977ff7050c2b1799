import { eventTarget } from '../../../contract/goal.js';
import type { Session, SessionEvent } from '../../../contract/session.js';
import { firstWhere } from '../../../support/arrays.js';
import { Interner } from '../../../support/interner.js';
import { MINUTE, SECOND } from '../../../support/time.js';
import { eventsOf, pathKey, recordedViews } from './merge.js';

/** A request precedes its beacon, and two servers' clocks differ. */
const MARGIN = 5 * MINUTE;
/** How long after its request a page is usually seen, at the most. */
const LAG = 30 * SECOND;

/** Which views and events have been counted in another way, going by what is really stored. */
export class StoredCoverage {
  private readonly times: Float64Array;
  /** By view, in order of time: how often the sender has changed up to it. */
  private readonly senderChanges: Int32Array;
  /** By path or event: the times of those whose twin in the file has to be looked for. */
  private readonly awaitingTwin = new Map<string, { times: number[]; isMatched: boolean[] }>();

  static async of(sessions: AsyncIterable<Session>): Promise<StoredCoverage> {
    const [paths, senders] = [new Interner(), new Interner()];
    const views = { time: [] as number[], path: [] as number[], sender: [] as number[] };
    const events: Pick<SessionEvent, 'name' | 'time'>[] = [];
    for await (const session of sessions) {
      for (const { name, time } of eventsOf(session)) events.push({ name, time });
      const sender = senders.idOf(session.sender?.network ?? session.id);
      for (const { page, time } of recordedViews(session)) {
        views.time.push(time);
        views.path.push(paths.idOf(pathKey(page)));
        views.sender.push(sender);
      }
    }
    const coverage = new StoredCoverage(views, paths.names);
    for (const { name, time } of events.sort((a, b) => a.time - b.time))
      coverage.awaitTwin(eventTarget(name), time);
    return coverage;
  }

  private constructor({ time, path, sender }: Record<'time' | 'path' | 'sender', number[]>, paths: string[]) {
    const order = Int32Array.from(time.keys()).sort((a, b) => time[a] - time[b]);
    this.times = Float64Array.from(order, (view) => time[view]);
    let changes = 0;
    this.senderChanges = order.map((view, at) => (changes += Number(sender[view] !== sender[order[at - 1]])));
    for (const view of order) {
      // The twin of such a view is dropped anyway, and must not cost a second one.
      if (this.isBusyAt(time[view] - LAG) && this.isBusyAt(time[view] + LAG)) continue;
      this.awaitTwin(paths[path[view]], time[view]);
    }
  }

  private awaitTwin(key: string, time: number): void {
    const waiting = this.awaitingTwin.get(key) ?? { times: [], isMatched: [] };
    waiting.times.push(time);
    this.awaitingTwin.set(key, waiting);
  }

  /** Ask once for each view: a stored one has only one twin. */
  covers(page: string, time: number): boolean {
    return this.times.length > 0 && (this.takeTwin(pathKey(page), time) || this.isBusyAt(time));
  }

  /** Likewise, ask once for each event. */
  coversEvent({ name, time }: SessionEvent): boolean {
    return this.takeTwin(eventTarget(name), time);
  }

  /** Views of several senders lie close on both sides, so whatever was not counted then was not meant to be. */
  private isBusyAt(time: number): boolean {
    const { times, senderChanges } = this;
    const first = firstWhere(times.length, (view) => times[view] >= time - MARGIN);
    const last = firstWhere(times.length, (view) => times[view] > time + MARGIN) - 1;
    return times[first] <= time && times[last] >= time && senderChanges[last] > senderChanges[first];
  }

  private takeTwin(key: string, time: number): boolean {
    const { times = [], isMatched = [] } = this.awaitingTwin.get(key) ?? {};
    let nearest = -1;
    for (
      let at = firstWhere(times.length, (view) => times[view] >= time - MARGIN);
      times[at] <= time + MARGIN;
      at++
    ) {
      if (isMatched[at]) continue;
      if (nearest >= 0 && times[at] - time >= Math.abs(times[nearest] - time)) break;
      nearest = at;
    }
    if (nearest >= 0) isMatched[nearest] = true;
    return nearest >= 0;
  }
}
