// npm run bench -- outcomes FOLDER...
// Trains on the earliest 80% of each data set's sessions, and asks on entering each page of the rest whether the
// visit will leave, and whether it will reach each goal of the folder's goals.json, such as {"sale": "/sale/*"}.
import { analyze, loadOutcomePredictor } from '#dist/analyzer/index.js';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { logLoss } from '../analyzer/core/evaluate/outcomes.js';
import { calibrationError } from '../analyzer/core/evaluate/statistics.js';
import { eventOf } from '../contract/goal.js';
import { matchesPattern } from '../contract/page/patterns.js';
import type { Session } from '../contract/session.js';
import type { VisitSoFar } from '../contract/visit.js';
import { sum } from '../support/arrays.js';
import { Counter } from '../support/counter.js';
import { rounded, secondsOf } from './measure.js';
import { readDataSet } from './traffic.js';

const TRAINING_SHARE = 0.8;
const PAGES_A_SESSION = 20;
/** In page entries: how strongly counting draws a page's rate to the site's. */
const PULL = 20;

interface Question {
  visit: VisitSoFar;
  happened: boolean;
}

const mean = (values: number[]): number => sum(values) / values.length;

/** One for each page entered with the outcome still open. Earlier pages have their events, and this one has none yet. */
function questionsOf({ views, events = [], ...context }: Session, target?: string): Question[] {
  const entered = views.filter(({ page }, at) => page !== views[at - 1]?.page);
  const event = target && eventOf(target);
  const reachedAt = events.find(({ name }) => name === event)?.time;
  const open =
    reachedAt === undefined
      ? entered.findIndex(({ page }) => target && !event && matchesPattern(page, [target]))
      : entered.filter(({ time }) => time <= reachedAt).length;
  const withEvents = entered.map(({ page, time }, at) => ({
    page,
    time,
    events: events
      .filter((one) => one.time >= time && one.time < entered[at + 1]?.time)
      .map(({ name }) => name),
  }));
  return entered
    .slice(0, Math.min(PAGES_A_SESSION, open < 0 ? Infinity : open))
    .map(({ page, time }, at) => ({
      visit: { ...context, views: [...withEvents.slice(0, at), { page, time }] },
      happened: target ? open >= 0 : at === entered.length - 1,
    }));
}

/** Each page's own rate, with landings counted apart. */
function countingOver(questions: Question[], siteRate: number): (visit: VisitSoFar) => number {
  const [entries, hits] = [new Counter(), new Counter()];
  const keysOf = ({ views }: VisitSoFar) => [
    `${views.length === 1}`,
    `${views.length === 1} ${views.at(-1)!.page}`,
  ];
  for (const { visit, happened } of questions) {
    for (const key of keysOf(visit)) {
      entries.add(key);
      hits.add(key, Number(happened));
    }
  }
  return (visit) =>
    keysOf(visit).reduce((prior, key) => (hits.of(key) + PULL * prior) / (entries.of(key) + PULL), siteRate);
}

function score(questions: Question[], siteRate: number, chanceOf: (visit: VisitSoFar) => number) {
  const claims = questions.map(({ visit, happened }) => ({ probability: chanceOf(visit), happened }));
  const loss = mean(claims.map(({ probability, happened }) => logLoss(probability, happened)));
  const blindLoss = mean(claims.map(({ happened }) => logLoss(siteRate, happened)));
  return {
    skill: rounded(100 * (1 - loss / blindLoss)),
    expectedOverSeen: rounded(
      sum(claims.map(({ probability }) => probability)) / claims.filter(({ happened }) => happened).length,
    ),
    calibrationError: rounded(calibrationError(claims)),
  };
}

async function scoreSet(folder: string) {
  const { sessions, snapshot } = await readDataSet(folder);
  const file = join(folder, 'goals.json');
  const targets = existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Record<string, string>) : {};
  const goals = Object.entries(targets).map(([name, target]) => ({ name, target }));
  const cut = Math.floor(TRAINING_SHARE * sessions.length);
  const predict = loadOutcomePredictor(
    (await analyze({ sessions: sessions.slice(0, cut), snapshot }, { goals })).model,
  );
  const rows = [];
  for (const goal of [...goals, undefined]) {
    const [earlier, later] = [sessions.slice(0, cut), sessions.slice(cut)].map((some) =>
      some.flatMap((session) => questionsOf(session, goal?.target)),
    );
    const siteRate = mean(earlier.map(({ happened }) => Number(happened)));
    const chanceOf = (visit: VisitSoFar | string[]) =>
      goal ? predict(visit).goals[goal.name] : predict(visit).leave;
    const seconds = await secondsOf(() => later.map(({ visit }) => predict(visit)));
    rows.push({
      site: basename(folder),
      outcome: goal?.name ?? 'leave',
      questions: later.length,
      counting: score(later, siteRate, countingOver(earlier, siteRate)),
      trailcast: score(later, siteRate, chanceOf),
      pagesAlone: score(later, siteRate, ({ views }) => chanceOf(views.map(({ page }) => page))),
      microsecondsAnAnswer: Math.round((1e6 * seconds) / later.length),
    });
  }
  return rows;
}

export async function run(folders: string[]) {
  if (folders.length === 0) throw new Error('Name a data set: npm run bench -- outcomes FOLDER...');
  const rows: Awaited<ReturnType<typeof scoreSet>> = [];
  for (const folder of folders) rows.push(...(await scoreSet(folder)));
  const total = (forecast: 'counting' | 'trailcast' | 'pagesAlone'): number =>
    Number(sum(rows.map((row) => row[forecast].skill)).toFixed(1));
  return {
    rows,
    summedSkill: {
      counting: total('counting'),
      trailcast: total('trailcast'),
      pagesAlone: total('pagesAlone'),
    },
  };
}
