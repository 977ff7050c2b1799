import type { Report } from '../contract/report/index.js';
import { changeSentence, comparisonSentence } from './changes.js';
import { bestEdits } from './edits.js';
import { count, plural } from './format.js';
import { goalSentences } from './goals.js';
import { pageNamer } from './names.js';
import { plainText } from './sentence.js';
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
