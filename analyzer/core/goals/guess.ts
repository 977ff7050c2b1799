import { eventTarget, type Goal } from '../../../contract/goal.js';
import { sum } from '../../../support/arrays.js';
import { busiest, countPages } from '../insights/tally.js';
import type { Traffic } from '../traffic/index.js';
import { NEVER, reachOf, type RunGoal, sessionsReaching } from './reach.js';

const MOST_GUESSES = 3;
/** Beside a first guess, one that fewer visits reached is a stray. */
const FEWEST_FOR_ANOTHER = 10;
const PURCHASE =
  /purchase|(checkout|order|payment|booking)\W?_?(complete|placed|success|confirm)|complete\W?_?(order|payment)|transaction|donat/i;
const SIGN_UP = /sign\W?_?up|regist|subscri|\blead\b|_lead|conversion/i;
const NO_GOAL = /refund|cancel|fail|error|unsub|start|begin|view|click|open/i;
const THANKS =
  /\/(thank-?_?(you|s)\w*([-_](page|order|for[-\w]*))?|(order|booking|checkout|payment|signup)[-_/](received|complete\w*|confirm\w*|success)|success|confirmation|receipt|danke|merci|gracias|grazie|obrigad[oa]|bedankt|dekujeme)(\.\w+)?(?=[/?#]|$)/i;
/** A thank-you page is reached from within the site. One that many land on is an article. */
const LEAST_CLICKED_TO = 0.5;

export const isThankYouPage = (page: string): boolean => THANKS.test(page);

function thankYouPages(traffic: Traffic): Goal[] {
  const { seen, entries } = countPages(traffic);
  const targets = new Map<string, Goal>();
  for (const page of busiest(seen, Infinity)) {
    const path = traffic.pages.names[page].replace(/^\/\/[^/]+/, '');
    const match = THANKS.exec(path);
    if (!match || entries[page] > (1 - LEAST_CLICKED_TO) * seen[page]) continue;
    // Each order may have an address of its own.
    const end = match.index + match[0].length;
    const target =
      path.slice(0, end).replace(/\/[^/]*[\d:][^/]*(?=\/)/g, '/*') + (path[end] === '/' ? '/*' : '');
    if (!targets.has(target))
      targets.set(target, { name: match[1].replace(/[_/]/g, '-').toLowerCase().slice(0, 60), target });
  }
  return [...targets.values()].slice(0, MOST_GUESSES);
}

/** What a site without goals is likely to be for, likeliest first: purchases, thank-you pages, sign-ups and downloads. */
function guessGoals(traffic: Traffic): RunGoal[] {
  const { names, name, value } = traffic.events;
  const counts = new Int32Array(names.size);
  const hasValue = new Uint8Array(names.size);
  for (const [event, id] of name.entries())
    [counts[id], hasValue[id]] = [counts[id] + 1, hasValue[id] || Number(value[event] > 0)];
  const events = (fits: (name: string, id: number) => boolean): Goal[] =>
    busiest(counts, Infinity)
      .filter((id) => fits(names.names[id], id) && !NO_GOAL.test(names.names[id]))
      .slice(0, MOST_GUESSES)
      .map((id) => ({
        name: names.names[id].replaceAll('=', '-').slice(0, 60),
        target: eventTarget(names.names[id]),
      }));
  const candidates = [
    ...events((event) => PURCHASE.test(event)),
    ...thankYouPages(traffic),
    ...events((event) => SIGN_UP.test(event)),
    ...events((event, id) => hasValue[id] === 1 && !/cart|basket|checkout|payment|shipping/i.test(event)),
    ...events((event) => /^(file_)?download$/i.test(event)),
  ];
  const goals: RunGoal[] = [];
  for (const candidate of candidates) {
    const goal = { ...candidate, ...reachOf(traffic, candidate.target), guessed: true };
    const sessions = sessionsReaching(goal);
    const shares = (other: RunGoal, ofWhich: (a: number, b: number) => number): boolean =>
      sessions.filter((session) => other.from[session] !== NEVER).length >
      ofWhich(sessions.length, sessionsReaching(other).length) / 2;
    // A purchase and its thank-you page are one goal, and the one that has a value stands for both.
    const twin = goals.findIndex((other) => other.name === goal.name || shares(other, Math.min));
    if (twin < 0) {
      if (goals.length === 0 || sessions.length >= FEWEST_FOR_ANOTHER) goals.push(goal);
    } else if (sum(goals[twin].value) === 0 && sum(goal.value) > 0 && shares(goals[twin], Math.max))
      goals[twin] = goal;
  }
  return goals.slice(0, MOST_GUESSES);
}

/** The goals that were set, or else guesses. The first is the main one. */
export function goalsOfRun(traffic: Traffic, given: readonly Goal[]): RunGoal[] {
  return given.length > 0
    ? given.map((goal) => ({ ...goal, ...reachOf(traffic, goal.target), guessed: false }))
    : guessGoals(traffic);
}
