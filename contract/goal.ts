import { UserError } from '../support/errors.js';

export const MOST_GOALS = 10;
export const MOST_FUNNEL_STEPS = 8;
const EVENT = 'event:';
const PAGE_PATTERN = /^([/*]|https?:\/\/)/;
const MAX_LENGTH = 500;

/** What a site is for. A target or a step is a page pattern such as `/thanks*`, or an event such as `event:signup`. */
export interface Goal {
  name: string;
  target: string;
  /** The funnel's steps before the target. Without them, they are found from the converting visits. */
  steps?: string[];
}

export const eventTarget = (name: string): string => EVENT + name;

/** The event that a target names, if it is no page pattern. */
export const eventOf = (target: string): string | undefined =>
  target.startsWith(EVENT) ? target.slice(EVENT.length).trim() : undefined;

/** Tells the names of a target's event, in any letter case. A page pattern has none. */
export function eventMatcher(target: string): (name: string) => boolean {
  const event = eventOf(target)?.toLowerCase();
  return (name) => name.toLowerCase() === event;
}

function checked(goal: Goal): Goal {
  const { name, target, steps = [] } = goal;
  if (typeof name !== 'string' || !/^[^\p{Cc}=]{1,60}$/u.test(name) || name === '__proto__')
    throw new UserError(
      'A goal needs a name of up to 60 characters; write it as signup=/thanks or signup=event:signup.',
    );
  for (const step of [...steps, target]) {
    if (typeof step === 'string' && step.length <= MAX_LENGTH && (PAGE_PATTERN.test(step) || eventOf(step)))
      continue;
    throw new UserError(
      `In the goal "${name}", "${step}" is neither a page such as /thanks* nor an event such as event:signup.`,
    );
  }
  if (steps.length > MOST_FUNNEL_STEPS)
    throw new UserError(`The goal "${name}" may have up to ${MOST_FUNNEL_STEPS} steps.`);
  return { name, target, ...(steps.length > 0 && { steps }) };
}

/** Reads `NAME=TARGET`, or `NAME=STEP > STEP > TARGET`. */
function parseGoal(text: string): Goal {
  const [, name = '', way = ''] = /^([^=/]*)=(.*)$/s.exec(text) ?? [];
  const steps = way.split('>').map((step) => step.trim());
  return { name: name.trim(), target: steps.pop()!, steps };
}

/** Checks goals, given as text or as objects. The first is the site's main one. */
export function parseGoals(given: readonly (string | Goal)[]): Goal[] {
  if (given.length > MOST_GOALS) throw new UserError(`A site may have up to ${MOST_GOALS} goals.`);
  const goals = given.map((goal) => checked(typeof goal === 'string' ? parseGoal(goal) : goal));
  const twice = goals.find(({ name }, index) => goals.findIndex((other) => other.name === name) < index);
  if (twice) throw new UserError(`Two goals are named "${twice.name}"; give each a name of its own.`);
  return goals;
}
