import { eventOf } from '../../../contract/goal.js';
import { LIMITS } from '../../../contract/limits.js';
import { matchesPattern } from '../../../contract/page/patterns.js';
import type { Session } from '../../../contract/session.js';
import type { Outcomes } from '../../../contract/visit.js';
import { UserError } from '../../../support/errors.js';
import { Drafts } from '../traffic/drafts.js';
import { OutcomeForecast } from './forecast.js';
import { type OutcomeModel, questionsIn } from './model.js';
import { momentsSoFar, type Visit } from './visits.js';

/** The session as training would have seen it. */
function visitOfSession(session: Session, known: number): Visit {
  const drafts = new Drafts();
  drafts.add({ ...session, views: session.views.slice(-LIMITS.viewsPerSession) });
  const { start, firstView, endView, events = [], ...labels } = drafts.all[drafts.all.length - 1];
  const nameOf = (label: number): string => drafts.labels.names[label];
  return {
    known,
    pages: drafts.page.slice(firstView, endView).map((page) => drafts.pages.names[page]),
    events,
    source: nameOf(labels.source),
    channel: nameOf(labels.channel),
    campaign: nameOf(labels.campaign),
    device: nameOf(labels.device),
    start,
    elapsed: drafts.elapsed.slice(firstView, endView),
  };
}

function hasReached({ views, events = [] }: Session, target: string): boolean {
  const event = eventOf(target)?.toLowerCase();
  return event === undefined
    ? views.some(({ page, notFound }) => !notFound && matchesPattern(page, [target]))
    : events.some(({ name }) => name.toLowerCase() === event);
}

/** Gives the chances of a session so far, of which `known` says how much is real. */
export function outcomePredictor(
  model: OutcomeModel | undefined,
): (session: Session, known: number) => Outcomes {
  const questions = questionsIn(model).map((question) => ({
    ...question,
    forecast: new OutcomeForecast(question.learned),
  }));
  if (questions.length === 0)
    throw new UserError(
      'This model was made by a Trailcast without today\'s outcome forecast; run "trailcast analyze" again.',
    );
  return (session, known) => {
    const visit = session.views.length > 0 ? visitOfSession(session, known) : undefined;
    const moments = visit?.pages.length ? momentsSoFar(visit) : [];
    const [leave, ...goals] = questions.map(({ goal, forecaster, forecast }) => {
      if (goal && hasReached(session, goal.target)) return 1;
      if (!visit || moments.length === 0) return forecast.siteRate;
      return forecast.along(visit, moments, moments.length - 1)[0][forecaster];
    });
    return {
      leave,
      goals: Object.fromEntries(goals.map((chance, at) => [questions[at + 1].goal!.name, chance])),
    };
  };
}
