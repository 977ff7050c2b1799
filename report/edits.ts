import type { BrokenLink, Report } from '../contract/report/index.js';
import { count, paceFor, percent, plural, roughly } from './format.js';
import { stepSentence } from './goals.js';
import { say, type Sentence } from './sentence.js';

const MOST_EDITS = 3;
const FEWEST_SESSIONS = 5;
const FEWEST_FOR_A_RATE = 20;

export interface Edit {
  action: Sentence;
  reason: string;
  /** The part of the report that holds the evidence. */
  part: 'goals' | 'lost' | 'links';
  sessions: number;
}

/** One edit for each missing page, however many pages link to it. */
function mendsOf(brokenLinks: BrokenLink[]): Edit[] {
  const inside = brokenLinks.flatMap(({ from, ...link }) => (from === undefined ? [] : { from, ...link }));
  return [...new Set(inside.map(({ page }) => page))].map((page) => {
    const links = inside.filter((link) => link.page === page);
    const sessions = links.reduce((sum, link) => sum + link.sessions, 0);
    const met =
      sessions > 0 ? `${plural(sessions, 'visit')} met a missing page` : 'It leads to a missing page';
    return {
      action: say`Mend the link from ${{ page: links[0].from }} to ${{ page }}.`,
      reason: links.length > 1 ? `${met}; other pages link to it too.` : `${met}.`,
      part: 'lost',
      sessions,
    };
  });
}

/** Faults and tested suggestions, whose remedy is known. */
function sureEdits({ insights, suggestions, data }: Report): Edit[] {
  const mends = mendsOf(insights.brokenLinks.top).sort((a, b) => b.sessions - a.sessions);
  const links = (data.sessionsNeeded > 0 ? [] : suggestions.links).map(
    ({ from, to, evidence, clicksSaved }): Edit => {
      const { per, weeks } = paceFor(suggestions.links[0].clicksSaved);
      const saved = plural(clicksSaved * weeks, 'click', roughly);
      return {
        action: say`Link from ${{ page: from }} to ${{ page: to }}.`,
        reason: `Saves about ${saved} ${per}, judging by ${plural(evidence.detours, 'visit')}.`,
        part: 'links',
        sessions: evidence.detours,
      };
    },
  );
  // The two kinds take turns: their counts do not compare, since a broken link harms more than a long way.
  const turns = Array.from({ length: Math.max(links.length, mends.length) }, (_, rank) =>
    [links.at(rank), mends.at(rank)].filter((edit) => edit !== undefined),
  );
  return turns.flatMap((turn) => turn.sort((a, b) => b.sessions - a.sessions));
}

/** Signs of trouble that may have an innocent cause, such as a page that answers the visitor’s question. */
function likelyEdits({ insights, goals }: Report): Edit[] {
  const leak = goals.at(0)?.leaks.at(0);
  const redirects = insights.brokenLinks.top
    .filter(({ from }) => from === undefined)
    .map(({ page, sessions }) => ({
      action: say`Redirect ${{ page }}.`,
      reason: `${plural(sessions, 'visit')} came to this missing page from outside.`,
      sessions,
    }));
  const deadEnds = insights.deadEnds.top
    .filter(({ page }) => page !== leak?.at)
    .map(({ page, sessions, of, usualRate }) => ({
      action: say`Offer a next step on ${{ page }}.`,
      reason: `${percent(sessions / of)} of ${count(of)} clicks to it end the visit (${percent(usualRate)} elsewhere).`,
      sessions: sessions - of * usualRate,
    }));
  const returns = insights.backAndForth.top
    .filter(({ sessions, of }) => of >= FEWEST_FOR_A_RATE && sessions >= of / 3)
    .map(({ from, to, sessions, of }) => ({
      action: say`On ${{ page: from }}, say better what ${{ page: to }} holds.`,
      reason: `${count(sessions)} of the ${count(of)} visits that opened it turned back.`,
      sessions,
    }));
  return [...redirects, ...deadEnds, ...returns]
    .map((edit): Edit => ({ ...edit, part: 'lost' }))
    .sort((a, b) => b.sessions - a.sessions);
}

function leakEdits({ goals }: Report): Edit[] {
  return (goals.at(0)?.leaks ?? []).slice(0, 1).map(({ at, device, lost, atStake }) => ({
    action: [`Find out what stops ${device ? `${device} ` : ''}visits at `, ...stepSentence(at), '.'],
    reason: `About ${plural(atStake, 'conversion', roughly)} may be at stake.`,
    part: 'goals',
    sessions: lost,
  }));
}

export function bestEdits(report: Report): Edit[] {
  const sure = sureEdits(report);
  const matters = ({ sessions }: Edit): boolean => sessions >= FEWEST_SESSIONS;
  return [
    ...leakEdits(report),
    ...sure.filter(matters),
    ...(report.data.sessionsNeeded > 0 ? [] : likelyEdits(report).filter(matters)),
    ...sure.filter((edit) => !matters(edit)),
  ].slice(0, MOST_EDITS);
}
