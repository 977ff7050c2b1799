import { eventMatcher, eventOf } from '../../../contract/goal.js';
import { LIMITS } from '../../../contract/limits.js';
import { matchesPattern } from '../../../contract/page/patterns.js';
import type { Session } from '../../../contract/session.js';
import type { Outcomes } from '../../../contract/visit.js';
import { UserError } from '../../../support/errors.js';
import { Interner } from '../../../support/interner.js';
import { Sequences } from '../../../support/sequences.js';
import type { Model } from '../run/model.js';
import { Drafts } from '../traffic/drafts.js';
import { folderHasher } from './folders.js';
import { OutcomeForecast } from './forecast.js';
import { isUsable } from './model.js';
import { isOnAPage, momentsSoFar, type Visit } from './visits.js';

/** The session as training would have seen it. */
function visitOfSession(
  session: Session,
  known: number,
  topicsOf: (page: string) => Int32Array,
  folderOf: (page: string) => number,
): Visit {
  const drafts = new Drafts();
  drafts.add({ ...session, views: session.views.slice(-LIMITS.viewsPerSession) });
  const { start, firstView, endView, events = [], ...labels } = drafts.all[drafts.all.length - 1];
  const pages = drafts.page.slice(firstView, endView).map((page) => drafts.pages.names[page]);
  const nameOf = (label: number): string => drafts.labels.names[label];
  return {
    known,
    pages,
    topics: pages.map(topicsOf),
    folders: pages.map(folderOf),
    events: events.filter(isOnAPage),
    source: nameOf(labels.source),
    channel: nameOf(labels.channel),
    campaign: nameOf(labels.campaign),
    device: nameOf(labels.device),
    start,
    elapsed: drafts.elapsed.slice(firstView, endView),
  };
}

function hasReached({ views, events = [] }: Session, target: string): boolean {
  return eventOf(target) === undefined
    ? views.some(({ page, notFound }) => !notFound && matchesPattern(page, [target]))
    : events.map(({ name }) => name).some(eventMatcher(target));
}

/** Gives the chances of a session so far, of which `known` says how much is real. */
export function outcomePredictor({ outcomes, graph }: Model): (session: Session, known: number) => Outcomes {
  if (!isUsable(outcomes))
    throw new UserError(
      'This model was made before today\'s outcome forecast; run "trailcast analyze" again.',
    );
  const questions = outcomes.questions.map((question) => ({
    ...question,
    forecast: new OutcomeForecast(question.learned),
  }));
  const [pages, topics] = [new Interner(graph.names), Sequences.revive(outcomes.topics)];
  const topicsOf = (name: string): Int32Array => {
    const page = pages.find(name);
    return page === undefined ? new Int32Array(0) : topics.at(page);
  };
  const folderOf = folderHasher(outcomes.sections);
  return (session, known) => {
    const visit = session.views.length > 0 ? visitOfSession(session, known, topicsOf, folderOf) : undefined;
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
