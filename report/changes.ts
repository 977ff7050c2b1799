import type { Change, Report } from '../contract/report/index.js';
import { sum } from '../support/arrays.js';
import { capitalised, count, date, percent, plural } from './format.js';
import { stepSentence } from './goals.js';
import { clipped } from './names.js';
import { say, type Sentence } from './sentence.js';

const isRate = ({ kind }: Change): boolean => kind === 'exits' || kind === 'step';
export const hasRisen = ({ level, usualLevel }: Change): boolean => level > usualLevel;
export const isWelcome = (change: Change): boolean =>
  hasRisen(change) !== (isRate(change) || change.kind === 'broken');
const fromSource = (source: string): string => (source === 'direct' ? 'direct' : `from ${clipped(source)}`);

function figure(change: Change, level: number): string {
  if (isRate(change)) return percent(level);
  if (level < 0.05) return level === 0 ? 'none' : 'hardly any';
  return level < 9.95 ? level.toLocaleString('en', { maximumFractionDigits: 1 }) : count(level);
}

function subjectOf({ kind, page = '', source = '', goal = '', step = '' }: Change): Sentence {
  switch (kind) {
    case 'sessions':
      return ['Visits'];
    case 'page':
      return ['Visits to ', ...stepSentence(page)];
    case 'source':
      return [source === 'direct' ? 'Direct visits' : `Visits ${fromSource(source)}`];
    case 'broken':
      return say`Visits that met the missing page ${{ page }}`;
    case 'exits':
      return ['Exits from ', ...stepSentence(page)];
    case 'goal':
      return [`Conversions of “${clipped(goal)}”`];
    case 'step':
      return ['Losses at ', ...stepSentence(step), ` on the way to “${clipped(goal)}”`];
  }
}

function movement(change: Change): string {
  const { shape, began, before, counted, level, usualLevel } = change;
  const [now, usual] = [figure(change, level), figure(change, usualLevel)];
  const unit = isRate(change) ? ' of its visits' : shape === 'day' || level === 0 ? '' : ' a day';
  const moved = hasRisen(change) ? 'rose' : 'fell';
  if (shape === 'day')
    return ` ${moved} to ${now}${unit} on ${date(counted.until, 'day')} (usually ${usual})`;
  const since = began
    ? `${shape === 'trend' ? 'about ' : ''}${date(began, 'day')}`
    : `at least ${date(before!.since, 'short')}`;
  if (shape === 'shift') {
    const earlier = `${usual}${level === 0 && !isRate(change) ? ' a day' : ''} before`;
    return ` have been ${hasRisen(change) ? 'up' : 'down'} since ${since}: ${now}${unit}, against ${earlier}`;
  }
  const moving = hasRisen(change) ? 'rising' : 'falling';
  return ` have been ${moving} since ${since}: ${now}${unit} in the last week, against ${usual} ${began ? 'before' : 'then'}`;
}

function causeOf({ cause }: Change): Sentence {
  if (!cause) return [];
  const { source, entry, device } = cause;
  const visits = [source === 'direct' && 'direct', device && clipped(device), 'visits'].filter(Boolean);
  return [
    ` The change is mostly in ${visits.join(' ')}`,
    source && source !== 'direct' ? ` ${fromSource(source)}` : '',
    ...(entry ? [' landing on ', ...stepSentence(entry)] : []),
    '.',
  ];
}

/** What goes with a change and matters most: the goal that moved with the visits, or the step that moved the goal. */
function companionOf(change: Change): Sentence {
  const other = change.related?.find(({ kind, goal }) =>
    change.kind === 'goal' ? kind === 'step' && goal === change.goal : kind === 'goal',
  );
  if (!other) return [];
  const [now, usual] = [figure(other, other.level), figure(other, other.usualLevel)];
  if (other.kind === 'step')
    return [' Of those at ', ...stepSentence(other.step!), `, ${now} were lost (usually ${usual}).`];
  return [` Conversions of “${clipped(other.goal!)}” went from ${usual} to ${now} a day.`];
}

function relabelling(change: Change): string {
  if (!change.isRelabelled) return '';
  const others = change.source === 'direct' ? 'other sources' : 'direct visits';
  const moved = hasRisen(change) ? 'fell' : 'rose';
  return ` ${capitalised(others)} ${moved} meanwhile, so what changed may be only how sources are recorded.`;
}

export function changeSentence(change: Change): Sentence {
  return [
    ...subjectOf(change),
    `${movement(change)}.${relabelling(change)}`,
    ...causeOf(change),
    ...companionOf(change),
  ].filter(Boolean);
}

/** What was compared with what, and the outcome where nothing changed. */
export function comparisonSentence({ insights: { changes, days }, data: { known } }: Report): string {
  const { day, daysCompared, found } = changes;
  if (!day || daysCompared === 0) {
    const needs = 'the last whole day and seven more in the four weeks before it, one on the same weekday';
    return known && known.gaps.length > Number(known.isSilent)
      ? `Too many days are missing to compare them. It takes ${needs}.`
      : 'Too early to say. Days are compared with earlier weeks, which takes 8 whole days of visits.';
  }
  const visits = sum(days.slice(-daysCompared).map(({ sessions }) => sessions));
  if (found.length === 0 && visits < daysCompared)
    return 'Too few visits have come to tell a change from chance.';
  return found.length > 0
    ? `Up to ${date(day, 'day')}, against the same weekdays before:`
    : `Nothing beyond the site’s ordinary ups and downs in the ${plural(daysCompared, 'whole day')} up to ${date(day, 'day')}.`;
}
