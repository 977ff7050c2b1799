import { renamer } from '../contract/page/renaming.js';
import type { Prediction } from '../contract/report/index.js';
import type { Session } from '../contract/session.js';
import { type Outcomes, parseVisit, type VisitInput, type VisitSoFar } from '../contract/visit.js';
import { predictorOf } from './core/forecasters/predictors.js';
import { outcomePredictor } from './core/outcomes/predictor.js';
import { Known } from './core/outcomes/visits.js';
import { pageNamer, unpackModel } from './core/run/model.js';

/** Gives the likeliest next pages of a visit so far, best first. Its pages may be whole URLs. */
export function loadPredictor(model: Uint8Array): (visit: VisitInput, top?: number) => Prediction[] {
  const unpacked = unpackModel(model);
  const predictor = predictorOf(unpacked.forecaster, unpacked);
  const pageOf = pageNamer(unpacked);
  return (visit, top = 10) =>
    predictor(
      parseVisit(visit).views.map(({ page }) => pageOf(page)),
      top,
    );
}

function levelOf({ views, ...context }: VisitSoFar): number {
  if (views.every(({ time }) => time !== undefined)) return Known.times;
  const hasContext = Object.values(context).some(Boolean) || views.some(({ events }) => events?.length);
  return hasContext ? Known.context : Known.pages;
}

/** Gives a visit's chances of leaving and of reaching each goal. Its pages may be whole URLs. */
export function loadOutcomePredictor(model: Uint8Array): (visit: VisitInput) => Outcomes {
  const unpacked = unpackModel(model);
  const predictor = outcomePredictor(unpacked);
  const pageOf = pageNamer(unpacked);
  return (input) => {
    const visit = parseVisit(input);
    const known = levelOf(visit);
    // Where times are unknown, these only keep the order, and the forecast does not read them.
    const timeAt = (at: number): number => (known === Known.times ? visit.views[at].time! : at);
    const session: Session = {
      ...visit,
      id: '',
      // Reports spell the lack of a source this way.
      source: visit.source === 'direct' ? undefined : visit.source,
      views: visit.views.map(({ page }, at) => ({ page: pageOf(page), time: timeAt(at) })),
      events: visit.views.flatMap(({ events = [] }, at) =>
        events.map((name) => ({ name, time: timeAt(at) })),
      ),
    };
    return predictor(session, known);
  };
}

/** The same for a stored session, whose pages are no URLs. */
export function loadSessionOutcomes(model: Uint8Array): (session: Session) => Outcomes {
  const unpacked = unpackModel(model);
  const predictor = outcomePredictor(unpacked);
  const nameOf = renamer(unpacked);
  return (session) => {
    const views = session.views.map((view) => ({
      ...view,
      page: nameOf(view.page),
      from: view.from && nameOf(view.from),
    }));
    return predictor({ ...session, views }, Known.times);
  };
}
