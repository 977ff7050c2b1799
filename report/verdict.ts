import { FEWEST_HITS } from '../contract/report/accuracy.js';
import type {
  ForecasterName,
  JourneySource,
  OutcomeRow,
  Report,
  Scoreboard,
} from '../contract/report/index.js';
import { sum } from '../support/arrays.js';
import { count, listOf, percent, plural } from './format.js';

/** With fewer later visits than this, no score is quoted. */
export const FEWEST_SCORED = 50;

export const FORECASTER_NAMES: Record<ForecasterName | JourneySource, string> = {
  colony: 'Trailcast',
  routes: 'Trailcast',
  paper: 'Trailcast (published method)',
  popularity: 'Counting: most visited pages',
  transitions: 'Counting: commonest next click',
  commonest: 'Counting: commonest visits',
};

export type Task = keyof Scoreboard['verdict'];
export const TASKS: Task[] = ['nextPage', 'journeys'];

/** The forecast's score beside the best that any way of counting got. */
export function contestOf(board: Scoreboard, task: Task): { ours: number; counting: number } {
  const [ours = 0, ...others] =
    task === 'nextPage'
      ? board.nextPage.map(({ hit1 }) => hit1.value)
      : board.journeys.map(({ explained }) => explained.value);
  return { ours, counting: Math.max(0, ...others) };
}

/** The last forecast's check where it has visits enough, or else this run's trial. */
function headlineBoard({ accuracy }: Report): Scoreboard | undefined {
  const { lastForecast, scoreboard } = accuracy;
  return lastForecast && lastForecast.sessions >= FEWEST_SCORED ? lastForecast : scoreboard;
}

function shortageSentence({ data }: Report): string {
  return (
    `It is too early to forecast. The site has had ${plural(data.multiPageSessions, 'visit')} ` +
    `of two or more pages, and needs about ${count(data.sessionsNeeded)} more.`
  );
}

function verdictSentence(report: Report): string {
  const board = headlineBoard(report);
  if (!board) return 'Too few visits have come to check a forecast against.';
  const visits = plural(board.sessions, 'visit');
  const forecast =
    board === report.accuracy.lastForecast
      ? `On the ${visits} that followed it, the last forecast`
      : `In a trial on the latest ${visits}, the forecast`;
  const { ours, counting } = contestOf(board, 'nextPage');
  const named = `named the next page ${percent(ours)} of the time`;
  // The verdict goes by the whole ranking, so it is given only where first guesses bear it out.
  const lead = percent(ours) === percent(counting) ? 'level' : ours > counting ? 'better' : 'worse';
  if (lead === 'level') return `${forecast} ${named}, as plain counting did.`;
  if (lead !== board.verdict.nextPage)
    return `${forecast} ${named}, much like plain counting’s ${percent(counting)}.`;
  return `${forecast} ${lead === 'better' ? 'beat' : 'lost to'} plain counting: it ${named}, against ${percent(counting)}.`;
}

/** How far to trust the report, in one line. */
export function trustSentence(report: Report): string {
  if (report.data.sessionsNeeded > 0) return shortageSentence(report);
  return [verdictSentence(report), standInSentence(report)].filter(Boolean).join(' ');
}

/** Says so where counting's forecast is published in place of the method's. */
export function standInSentence({ method, accuracy }: Report): string | undefined {
  if (accuracy.published.nextPage === method) return undefined;
  return 'Counting clearly won the latest trial, so today’s next-page forecasts come from counting.';
}

/** The same for the chances of leaving and of each goal. */
export function outcomeStandInSentence({ accuracy }: Report): string | undefined {
  const taken = (accuracy.scoreboard?.outcomes ?? []).filter(({ published }) => published === 'counting');
  if (taken.length === 0) return undefined;
  const what = listOf(taken.map(({ goal }) => (goal === undefined ? 'of leaving' : `of “${goal}”`)));
  return `Counting clearly won the latest trial, so today’s chances ${what} come from counting.`;
}

/** How the nightly forecasts of a goal, or else of leaving, did on the visits that followed them. */
export function outcomeRecord({ accuracy }: Report, goal: string | undefined): string | undefined {
  const nights = accuracy.history.flatMap(({ outcomes = [] }) => outcomes).filter((row) => row.goal === goal);
  const verdicts = nights.map(({ verdict }) => verdict).filter((verdict) => verdict !== 'too-few');
  if (verdicts.length > nights.length / 2) return recordSentence(verdicts, 'nightly forecast');
  // On a small site no single night has enough conversions, so the nights are taken together.
  const total = (of: (night: OutcomeRow) => number): number => sum(nights.map(of));
  if (total(({ hits }) => hits) < FEWEST_HITS) return undefined;
  const mean = (field: 'expected' | 'observed'): string =>
    percent(total((night) => night[field] * night.visits) / total(({ visits }) => visits));
  return `Over ${plural(nights.length, 'nightly forecast')}, its chances averaged ${mean('expected')}, and it happened ${mean('observed')} of the time.`;
}

export function recordSentence(verdicts: readonly string[], noun: string): string {
  const times = (verdict: string): number => verdicts.filter((other) => other === verdict).length;
  return `Of ${plural(verdicts.length, noun)}, ${times('better')} beat counting, ${times('level')} drew and ${times('worse')} lost.`;
}
