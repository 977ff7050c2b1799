import type { ChangeCause } from '../../../contract/report/index.js';
import { countWhere, largest } from '../../../support/arrays.js';
import type { WholeDay } from '../insights/calendar.js';
import { deviance, type Sample } from '../insights/significance.js';
import { placeOf } from '../traffic/fold.js';
import type { Census } from '../traffic/index.js';
import type { Finding } from './detect.js';
import { type SessionTest } from './series.js';

/** Some visits account for a change if, without them, no more than this share of it is left. */
const LEFT_OVER = 0.4;
/** The G statistic by which a cause must stand out. It is the best of many, so the bar is high. */
const STANDS_OUT = 12;

/** Sessions `count`ed, out of the `size` that a rate is a part of, on the counted days and on those before. */
type Tally = [now: Sample, before: Sample];

const emptyTally = (): Tally => [
  { count: 0, size: 0 },
  { count: 0, size: 0 },
];

/** The sessions behind a finding, which can be asked whether some of them account for it. */
export class Evidence {
  /** On the counted days and on those before: the sessions counted or, for a rate, those that it is a part of. */
  private readonly sessions: number[][];
  private readonly whole: Tally;

  constructor(
    readonly finding: Finding,
    calendar: WholeDay[],
  ) {
    const { has } = finding.series.of ?? finding.series;
    this.sessions = [finding.counted, finding.before].map((days) => {
      const found: number[] = [];
      for (const { first, end } of days.map((day) => calendar[day]))
        for (let session = first; session < end; session++) if (has(session)) found.push(session);
      return found;
    });
    this.whole = this.tallyBy(() => true).get(true) ?? emptyTally();
  }

  private tallyBy<Key>(keyOf: (session: number) => Key): Map<Key, Tally> {
    const { has, of } = this.finding.series;
    const tallies = new Map<Key, Tally>();
    for (const [period, sessions] of this.sessions.entries()) {
      for (const session of sessions) {
        const key = keyOf(session);
        let tally = tallies.get(key);
        if (!tally) tallies.set(key, (tally = emptyTally()));
        tally[period].size++;
        if (!of || has(session)) tally[period].count++;
      }
    }
    return tallies;
  }

  private usualOf([now, before]: Tally): number {
    const { usual, series } = this.finding;
    const { count, size } = this.whole[1];
    if (!series.of) return count > 0 ? (usual * before.count) / count : 0;
    return now.size * (before.size > 0 ? before.count / before.size : count / size);
  }

  /** The share of the change that is left without a part, or all of it where the rest moved much as the whole did. */
  private leftWithout(part: Tally): number {
    const rest = this.whole.map(({ count, size }, period) => ({
      count: count - part[period].count,
      size: size - part[period].size,
    })) as Tally;
    const [count, usual] = [this.whole[0].count, this.usualOf(this.whole)];
    const [restCount, restUsual] = [rest[0].count, this.usualOf(rest)];
    const moved = Math.log((restCount + 1) / (restUsual + 1)) / Math.log((count + 1) / (usual + 1));
    const left = (restCount - restUsual) / (count - usual);
    // What is new or gone has moved as far as it can in every part, so only the amounts can tell.
    return moved > 0.5 && left > 0.1 && count > 0 && usual > 0 ? 1 : left;
  }

  isAccountedForBy(has: SessionTest): boolean {
    return this.leftWithout(this.tallyBy(has).get(true) ?? emptyTally()) <= LEFT_OVER;
  }

  /** The key whose sessions account for the change, and did not merely move with all the others. */
  causeAmong<Key>(keyOf: (session: number) => Key): Key | undefined {
    const [best] = largest([...this.tallyBy(keyOf)], 1, ([, part]) => -this.leftWithout(part));
    if (!best || this.leftWithout(best[1]) > LEFT_OVER) return undefined;
    const [key, part] = best;
    const shares = part.map(({ count }, period) => ({ count, size: this.whole[period].count }));
    if (!this.finding.series.of)
      return shares[1].size === 0 || deviance(shares, 'binomial') > STANDS_OUT ? key : undefined;
    const sizes = part.map(({ size }, period) => ({ count: size, size: this.whole[period].size }));
    const rest = this.whole[0].size - part[0].size;
    const rates = [part[0], { count: this.whole[0].count - part[0].count, size: rest }];
    return [rates, sizes].some((samples) => deviance(samples, 'binomial') > STANDS_OUT) ? key : undefined;
  }
}

/** The source, entry and device that account for a change, and the test of a session for them. */
export function findCause(
  traffic: Census,
  evidence: Evidence,
  calendar: WholeDay[],
  trustsSources: boolean,
): { cause: ChangeCause; has: SessionTest } | undefined {
  const { views, labels } = traffic;
  const { series, counted } = evidence.finding;
  const { kind, page } = series.subject;
  const keys = {
    source: (session: number) => labels.names[traffic.source[session]],
    entry: (session: number) => placeOf(traffic, views.items[views.offsets[session]]),
    device: (session: number) => labels.names[traffic.device[session]],
  };
  const asked = [
    trustsSources && kind !== 'source' && 'source',
    'entry',
    (kind === 'goal' || series.of) && 'device',
  ] as const;
  const found = asked.flatMap((name) => {
    const value = name && evidence.causeAmong(keys[name]);
    return name && value && value !== page && value !== 'unknown' ? [[name, value] as const] : [];
  });
  const having = (facts: typeof found) => (session: number) =>
    facts.every(([name, value]) => keys[name](session) === value);
  // Each may account for the change while together they do not.
  const facts = found.length > 1 && !evidence.isAccountedForBy(having(found)) ? found.slice(0, 1) : found;
  if (facts.length === 0) return undefined;
  const has = having(facts);
  const [first, end] = [calendar[counted[0]].first, calendar[calendar.length - 1].end];
  const sessions = countWhere((session) => series.has(session) && has(session), first, end);
  return { cause: { ...Object.fromEntries(facts), sessions }, has };
}
