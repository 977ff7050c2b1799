import type { PaperViews } from '../../../contract/report/index.js';
import { firstWhere, indices, largest } from '../../../support/arrays.js';
import type { Clustering } from '../cluster/index.js';
import { Audience } from '../forecast/audience.js';
import { pickJourneys } from '../forecast/pick.js';
import type { ColonyModel } from '../forecasters/colony/colony.js';
import { trainColony } from '../forecasters/colony/train.js';
import { footprintsOf, type Ground } from '../forecasters/colony/training-data.js';
import { preferenceOf, replay } from '../forecasters/paper/preference.js';
import { releaseAnts, trainAnts } from '../forecasters/paper/train.js';
import type { GroupFindings } from '../groups/index.js';
import type { SiteText } from '../text/index.js';
import type { Period } from '../traffic/period.js';
import { walkableSteps } from '../traffic/steps.js';
import { distinctWalks } from '../traffic/walks.js';
import type { Study } from './context.js';
import type { Learning } from './model.js';

/** The colony's trails come from at most this many of the latest views. */
export const TRAIL_VIEWS = 1_500_000;
const KEYWORDS_CHARTED = 200;

type Journeys = (readonly number[])[];

/** One period to train on, and how many journeys to forecast from it. */
export interface Course {
  period: Period;
  clustering: Clustering;
  journeys: number;
}

export interface Trained {
  learning: Learning;
  journeys: Promise<Journeys>;
  /** The paper's ants give one each, of which the journeys are the best. */
  artificialSessions?: Journeys;
}

export interface Training {
  /** Knows only the trial's period. Absent where there is no trial. */
  trial?: Trained;
  final: Trained;
  convergence: PaperViews['convergence'];
  /** μ of the largest cluster or group. */
  textPreference: { word: string; before: number; after: number }[];
}

type Method = (
  study: Study,
  courses: { trial?: Course; final: Course },
  text: SiteText,
  groups: GroupFindings,
) => Promise<Training>;

export const trainByColony: Method = async (study, courses, text, { groupOfSession, interests }) => {
  const { traffic, graph, crew, settings } = study;
  const { offsets } = traffic.views;
  const trialStart = (courses.trial ?? courses.final).period.sessions;
  const first = firstWhere(trialStart, (session) => offsets[trialStart] - offsets[session] <= TRAIL_VIEWS);
  const ground: Ground = {
    graph,
    text: {
      vectors: text.vectors,
      similar: text.similar,
      mentions: text.mentions,
      termCount: text.stems.length,
    },
    footprints: footprintsOf(traffic, groupOfSession, first),
    appeal: interests.map(({ appeal }) => appeal),
  };
  const { trial, final, surprise } = await trainColony(ground, trialStart - first, settings, crew);
  const trained = (colony: ColonyModel, { period, journeys: count }: Course): Trained => ({
    learning: { method: 'colony', colony },
    journeys: crew.run('forecastJourneys', {
      colony,
      walks: period.walks,
      walkable: walkableSteps(graph, period.counts.steps),
      count,
      seed: settings.seed,
    }),
  });
  const [{ confirmed, terms }] = interests;
  return {
    trial: courses.trial && trained(trial, courses.trial),
    final: trained(final, courses.final),
    convergence: { measure: 'surprise', values: surprise },
    textPreference: confirmed
      ? terms.map(({ term, weight }) => ({ word: text.words[term], before: 0, after: weight }))
      : [],
  };
};

export const trainByPaper: Method = async (study, courses, text) => {
  const { traffic, graph, settings } = study;
  const pageCount = graph.names.length;
  const train = async ({ period, clustering, journeys: count }: Course, stage: string) => {
    const { before, ...ants } = await trainAnts(study, period, text, clustering, stage);
    const { journeys, convergence } = await releaseAnts(study, period, text, ants);
    const preference = preferenceOf(
      replay(traffic, period.sessions, pageCount, settings.parameters),
      settings.parameters,
    );
    const audience = new Audience(distinctWalks(period.walks), pageCount);
    const trained: Trained = {
      learning: { method: 'paper', ants, preference },
      journeys: Promise.resolve(
        pickJourneys(
          journeys.filter((pages) => pages.length > 1),
          audience,
          count,
        ),
      ),
      artificialSessions: journeys,
    };
    return { trained, convergence, ants, before };
  };
  const trial = courses.trial && (await train(courses.trial, 'Training ants for the trial'));
  const { trained, convergence, ants, before } = await train(courses.final, 'Training ants');
  const after = ants.ants.at(0)?.preference ?? [];
  return {
    trial: trial?.trained,
    final: trained,
    convergence: { measure: 'similarity', values: convergence },
    textPreference: largest(indices(after.length), KEYWORDS_CHARTED, (keyword) => after[keyword]).map(
      (keyword) => ({
        word: ants.keywords[keyword].word,
        before: before[0][keyword],
        after: after[keyword],
      }),
    ),
  };
};
