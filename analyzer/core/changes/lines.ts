import type { Change } from '../../../contract/report/index.js';
import { largest } from '../../../support/arrays.js';
import type { WholeDay } from '../insights/calendar.js';
import type { Census } from '../traffic/index.js';
import { describeFinding } from './describe.js';
import { alongside, dailyExcess, differsMuch, type Finding } from './detect.js';
import { Evidence, findCause } from './evidence.js';
import type { Series, SessionTest } from './series.js';

// Makes one line of all the findings that have one cause.

/** Causes come before their effects, so a finding can only be part of one whose kind is no later here. */
const KINDS: Change['kind'][] = ['broken', 'sessions', 'source', 'goal', 'step', 'page', 'exits'];
/** Each finding's visits are gone through, so only the largest of a kind are. */
const MOST_OF_A_KIND = 8;
/** Two findings may have one cause if they began within so many days. */
const NEAR = 3;
/** A page goes before its section if it has this share of the section's change. */
const MOST_OF_SECTION = 0.8;
/** A smaller share of the site's visits could be matched by the ups and downs of the direct ones. */
const LEAST_RELABELLED = 0.05;

interface Line {
  finding: Finding;
  change: Change;
  /** The visits that it is about, and those of each related change. */
  visits: SessionTest[];
}

const areNear = ({ fit: a }: Finding, { fit: b }: Finding): boolean =>
  Math.abs(a.began - b.began) <= NEAR ||
  ([a, b].some(({ shape }) => shape === 'trend') && a.shape !== 'day' && b.shape !== 'day');

function inOrderOfCause(findings: Finding[], sections: readonly string[]): Finding[] {
  const sizeOf = (finding: Finding): number =>
    dailyExcess(finding) * (sections.includes(finding.series.subject.page ?? '') ? MOST_OF_SECTION : 1);
  return KINDS.flatMap((kind) => {
    const ofKind = findings.filter(({ series }) => series.subject.kind === kind);
    // Goals keep their own order, with the main one first.
    return kind === 'goal' || kind === 'step' ? ofKind : largest(ofKind, MOST_OF_A_KIND, sizeOf);
  });
}

export class ChangeLines {
  private readonly lines: Line[] = [];

  constructor(
    private readonly traffic: Census,
    private readonly calendar: WholeDay[],
    private readonly total: Series,
    private readonly direct: Series | undefined,
  ) {}

  /** Whether most of what a source gained or lost was lost or gained by `direct`, or the other way round. */
  private isRelabelled(finding: Finding): boolean {
    if (finding.series.subject.kind !== 'source' || !this.direct) return false;
    const [all, direct] = [this.total, this.direct].map((series) =>
      alongside(this.calendar, finding, series),
    );
    const excess = finding.sessions - finding.usual;
    if (Math.abs(excess) < LEAST_RELABELLED * all.sessions) return false;
    const isMatched = (other: number): boolean => -other / excess >= 0.5;
    if (finding.series === this.direct) return isMatched(all.sessions - all.usual - excess);
    // The remaining sources show how busy those days were. Half as much must show without that allowance.
    const [others, usualOthers] = (['sessions', 'usual'] as const).map(
      (key) => all[key] - direct[key] - finding[key],
    );
    const busyness = (others + 1) / (usualOthers + 1);
    return (
      isMatched(direct.sessions - busyness * direct.usual) && isMatched(2 * (direct.sessions - direct.usual))
    );
  }

  private isPartOf(line: Line, evidence: Evidence): boolean {
    const { finding } = evidence;
    const [outer, inner] = [line.finding.series.subject, finding.series.subject];
    if (inner.kind === 'broken' || !areNear(line.finding, finding)) return false;
    if (line.change.isRelabelled) return inner.kind === 'source';
    const isSameWay = line.finding.fit.direction === finding.fit.direction;
    if (inner.kind === 'step' && outer.kind === 'goal' && inner.goal === outer.goal) return !isSameWay;
    if (inner.kind === 'goal' && outer.kind === 'sessions' && isSameWay) {
      const all = alongside(this.calendar, finding, this.total);
      if (!differsMuch(finding.sessions / all.sessions, finding.usual / all.usual)) return true;
    }
    // More visits of one kind cannot make fewer of another, though they can move a rate either way.
    if (!isSameWay && !finding.series.of && outer.kind !== 'step' && outer.kind !== 'goal') return false;
    return line.visits.some((has) => evidence.isAccountedForBy(has));
  }

  /** The changes, with those of the goals first and then the largest. */
  of(findings: Finding[]): Change[] {
    const { traffic, calendar, lines } = this;
    const relabelled = findings.filter((finding) => this.isRelabelled(finding));
    const ordered = inOrderOfCause(findings, traffic.sections.names);
    for (const finding of new Set([...largest(relabelled, 1, dailyExcess), ...ordered])) {
      const { subject, has, of } = finding.series;
      const evidence = new Evidence(finding, calendar);
      const change = describeFinding(calendar, finding);
      const isRelabelled = relabelled.includes(finding);
      const found =
        subject.kind === 'broken' || isRelabelled
          ? undefined
          : findCause(traffic, evidence, calendar, relabelled.length === 0);
      if (found) change.cause = found.cause;
      if (isRelabelled) change.isRelabelled = true;
      const visits = subject.kind === 'sessions' ? (found ? [found.has] : []) : [of?.has ?? has];
      const line = lines.find((earlier) => this.isPartOf(earlier, evidence));
      if (!line) lines.push({ finding, change, visits });
      else {
        (line.change.related ??= []).push(change);
        if (subject.kind === 'step') line.visits.push(...visits);
      }
    }
    const goals = [...new Set(findings.flatMap(({ series }) => series.subject.goal ?? []))];
    const rankOf = ({ change }: Line): number =>
      Math.min(
        ...[change, ...(change.related ?? [])].map(({ goal }) =>
          goal === undefined ? goals.length : goals.indexOf(goal),
        ),
      );
    return lines
      .sort((a, b) => rankOf(a) - rankOf(b) || dailyExcess(b.finding) - dailyExcess(a.finding))
      .map(({ change }) => change);
  }
}
