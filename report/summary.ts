import type { Report } from '../contract/report/index.js';
import { contrastSentence, onePageSentence, sharpestContrasts } from './arrivals.js';
import { changeSentence, comparisonSentence } from './changes.js';
import { coverageNotices } from './coverage.js';
import { editAction, editReason, EDITS_SHOWN, noEditsSentence } from './edits.js';
import { count } from './format.js';
import { goalSentences } from './goals.js';
import { pageNamer } from './names.js';
import { plainText, type Sentence } from './sentence.js';
import { rowsOf } from './tables/index.js';
import { trustSentence } from './verdict.js';

export const HEADINGS = {
  notices: 'Take note',
  goal: 'The main goal',
  accuracy: 'How the forecast did',
  changes: 'What changed',
  edits: 'Edits worth making',
  arrivals: 'Who stays',
};
export const SIMULATED = 'These visits are simulated. No real person made them.';

function shellNotices({ data: { crawl } }: Report): string[] {
  if (!crawl?.shells || crawl.shells < crawl.pages / 2) return [];
  const drawn = crawl.shells === crawl.pages ? 'this site' : 'much of this site';
  return [
    `JavaScript draws ${drawn}, and the crawler runs none. Titles and links there come from the visits.`,
  ];
}

function sampleNotices({ data: { sample, sessions } }: Report): string[] {
  if (!sample) return [];
  return [
    `All ${count(sessions)} visits are counted. Edits, leaks, routes, groups and trouble spots come from a sample of 1 visit in ${count(sample.oneIn)}, and their figures count only those ${count(sample.sessions)}.`,
  ];
}

/** What a reader must know before any figure. */
export const noticesOf = (report: Report): string[] => [
  ...coverageNotices(report),
  ...report.data.warnings,
  ...shellNotices(report),
  ...sampleNotices(report),
];

/** The report's first screen in plain text, for mail. Titles in it are the site's own words, unescaped. */
export function summarize(report: Report): { heading: string; sentences: string[] }[] {
  const nameOf = pageNamer(report.titles);
  const { changes } = report.insights;
  const spelled = (sentences: Sentence[]): string[] =>
    sentences.map((sentence) => plainText(sentence, nameOf));
  const edits = rowsOf(report, 'edits')
    .slice(0, EDITS_SHOWN)
    .map((edit) => [...editAction(edit), ' ', ...editReason(edit)]);
  const contrasts = sharpestContrasts(report).map(contrastSentence);
  const notices = noticesOf(report);
  const sections = [
    ...(notices.length > 0 ? [{ heading: HEADINGS.notices, sentences: notices }] : []),
    ...report.goals
      .slice(0, 1)
      .map((goal) => ({ heading: HEADINGS.goal, sentences: spelled(goalSentences(report, goal)) })),
    {
      heading: HEADINGS.changes,
      sentences: [comparisonSentence(report), ...spelled(changes.found.map(changeSentence))],
    },
    { heading: HEADINGS.edits, sentences: spelled(edits.length > 0 ? edits : [noEditsSentence(report)]) },
    ...(contrasts.length > 0
      ? [{ heading: HEADINGS.arrivals, sentences: [onePageSentence(report), ...spelled(contrasts)] }]
      : []),
    { heading: HEADINGS.accuracy, sentences: [trustSentence(report)] },
  ];
  if (report.site.simulated) sections[0].sentences.unshift(SIMULATED);
  return sections;
}
