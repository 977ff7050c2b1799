import type { Change, Changes, Report } from '../contract/report/index.js';
import { bestEdits } from './edits.js';
import { count, date, percent, plural } from './format.js';
import { goalSentences } from './goals.js';
import { clipped, pageNamer } from './names.js';
import { plainText, say, type Sentence } from './sentence.js';
import { headlineBoard, scoreSentences, standInSentence, verdictSentence } from './verdict.js';

export const HEADINGS = {
  goal: 'The main goal',
  accuracy: 'How the forecast did',
  changes: 'What changed',
  edits: 'Edits worth making',
};
export const SIMULATED = 'These visits are simulated. No real person made them.';
export const NO_EDITS = 'Nothing stands out as worth an edit yet.';

export function shortageSentence({ data }: Report): string {
  return (
    `It is too early to forecast. The site has had ${plural(data.multiPageSessions, 'visit')} ` +
    `of two or more pages, and needs about ${count(data.sessionsNeeded)} more.`
  );
}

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

/** The report's first screen in plain text, for mail. Titles in it are the site's own words, unescaped. */
export function summarize(report: Report): { heading: string; sentences: string[] }[] {
  const nameOf = pageNamer(report.titles);
  const { changes } = report.insights;
  const board = headlineBoard(report);
  const edits = bestEdits(report).map(({ action, reason }) => `${plainText(action, nameOf)} ${reason}`);
  const accuracy = [
    report.data.sessionsNeeded > 0 ? shortageSentence(report) : verdictSentence(report),
    ...(board ? [...scoreSentences(board), standInSentence(report)] : []),
    ...report.data.warnings,
  ];
  const sections = [
    ...report.goals.slice(0, 1).map((goal) => ({
      heading: HEADINGS.goal,
      sentences: goalSentences(goal).map((sentence) => plainText(sentence, nameOf)),
    })),
    { heading: HEADINGS.accuracy, sentences: accuracy.filter((sentence) => sentence !== undefined) },
    {
      heading: HEADINGS.changes,
      sentences: [
        comparisonSentence(changes),
        ...changes.found.map((change) => plainText(changeSentence(change), nameOf)),
      ],
    },
    { heading: HEADINGS.edits, sentences: edits.length > 0 ? edits : [NO_EDITS] },
  ];
  if (report.site.simulated) sections[0].sentences.unshift(SIMULATED);
  return sections;
}
