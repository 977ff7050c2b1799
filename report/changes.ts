import type { Change, Changes } from '../contract/report/index.js';
import { count, date, percent, plural } from './format.js';
import { clipped } from './names.js';
import { say, type Sentence } from './sentence.js';

export function changeSentence({ kind, page = '', source = '', sessions, usual, of = 1 }: Change): Sentence {
  const visits = plural(sessions, 'visit');
  const against = `(usually ${usual < 0.5 ? 'none' : count(usual)})`;
  switch (kind) {
    case 'sessions':
      return say`The site had ${visits} ${against}.`;
    case 'page':
      return say`${{ page }} had ${visits} ${against}.`;
    case 'source':
      return say`${visits} came ${source === 'direct' ? 'directly' : `from ${clipped(source)}`} ${against}.`;
    case 'broken':
      return say`${visits} met the missing page ${{ page }} ${against}.`;
    case 'exits':
      return say`${percent(sessions / of)} of the ${count(of)} visits to ${{ page }} ended there (usually ${percent(usual / of)}).`;
  }
}

/** What was compared with what, and the outcome where nothing changed. */
export function comparisonSentence({ day, weeksCompared, found }: Changes): string {
  if (!day || weeksCompared === 0) {
    return 'Too early to say. Each day is compared with the same weekday of earlier weeks, which takes 15 whole days of visits.';
  }
  const earlier = `the ${weeksCompared} ${date(day, 'weekday')}s before`;
  return found.length > 0
    ? `On ${date(day, 'day')}, against ${earlier}:`
    : `Nothing beyond the site’s ordinary ups and downs, comparing ${date(day, 'day')} with ${earlier}.`;
}
