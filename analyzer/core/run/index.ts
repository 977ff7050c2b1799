import type { Report, Scoreboard } from '../../../contract/report/index.js';
import type { Analysis } from '../../../contract/run.js';
import type { Intake } from '../../../contract/session.js';
import type { Snapshot } from '../../../contract/snapshot.js';
import { DAY } from '../../../contract/time.js';
import type { Crew } from '../crew.js';
import { commonestWalks } from '../evaluate/baselines.js';
import { JOURNEYS_SCORED, scoreForecast } from '../evaluate/scoreboard.js';
import { packPaths } from '../explore/index.js';
import { assignGroups, findInterests, groupVisits, presentGroups } from '../groups/index.js';
import { findInsights } from '../insights/index.js';
import { type Model, packModel, predictorOf } from '../model.js';
import { periodOf } from '../period.js';
import type { AnalysisSettings } from '../settings.js';
import { mapSite } from '../site-graph.js';
import type { Study } from '../study.js';
import { suggestLinks } from '../suggest/index.js';
import { weeklySessions } from '../suggest/visits.js';
import type { Traffic } from '../traffic.js';
import { multiPageSessions } from '../walks.js';
import { checkLastForecast } from './check.js';
import { type Course, trainByColony, trainByPaper, type Trained } from './methods.js';
import { paperViews } from './paper-views.js';
import { choosePublished, forecastOf, publicNextPages } from './publish.js';
import { SESSIONS_NEEDED, summarizeData, titlesIn } from './summary.js';

/** The latest visits are kept back for the trial: this share of them, within these bounds. */
const TRIAL = { share: 0.2, least: 2, most: 5000 };
const CHECKS_KEPT = 90;

export interface RunInput {
  traffic: Traffic;
  snapshot?: Snapshot;
  site: Report['site'];
  keepParameters: readonly string[];
  intake?: Intake;
  previous?: { report: Report; model: Model };
  createdAt: number;
  /** The traffic is known to be complete up to this time, as a live site's is. */
  completeUntil?: number;
}

async function courseOf(study: Study, sessions: number, journeys: number): Promise<Course> {
  const period = periodOf(study, sessions);
  const clustering = await study.crew.run('clusterWalks', {
    walks: period.walks,
    pageCount: study.graph.names.length,
  });
  return { period, clustering, journeys };
}

/** One whole analysis: checks the last forecast, trains the next, and puts that to a trial. */
export async function runAnalysis(
  input: RunInput,
  settings: AnalysisSettings,
  crew: Crew,
): Promise<Analysis> {
  const { traffic, snapshot, site, previous, completeUntil = Infinity } = input;
  const { graph, texts } = mapSite(traffic, snapshot);
  const isLive = completeUntil > traffic.end && completeUntil - traffic.end < DAY;
  const study: Study = { traffic, graph, until: isLive ? completeUntil : traffic.end + 1, settings, crew };
  const visits = multiPageSessions(traffic);
  const keptBack = Math.min(TRIAL.most, Math.floor(TRIAL.share * visits.length));
  const knownGroups = previous?.model.groups ?? [];

  const reading = crew.run('readText', { pages: texts, links: graph.links });
  const trialCourse =
    keptBack >= TRIAL.least ? courseOf(study, visits[visits.length - keptBack], JOURNEYS_SCORED) : undefined;
  const finalCourse = courseOf(study, traffic.views.count, settings.journeys);
  // Groups are formed without the trial's visits, so that those can test what the groups claim.
  const groupCourse = trialCourse ?? finalCourse;
  const grouped = groupCourse.then(({ period, clustering }) =>
    groupVisits(study, period, clustering, knownGroups),
  );
  const [text, grouping, final] = await crew.stage('Reading pages and clustering visits', [
    reading,
    grouped,
    finalCourse,
  ]);
  const trial = await trialCourse;
  const inferring = findInterests(study, (trial ?? final).period, grouping, text);
  const groupOfSession = assignGroups(study, grouping);
  const findings = { grouping, groupOfSession, interests: await inferring };

  const titles = new Map(texts.filter(({ title }) => title).map(({ page, title }) => [page, title]));
  const titleOf = (page: number): string => texts[page].title || texts[page].page;
  const train = settings.method === 'paper' ? trainByPaper : trainByColony;
  const [training, lastForecast, { groups, known }, insights] = await Promise.all([
    train(study, { trial, final }, text, findings),
    previous && checkLastForecast(study, text, previous.report, previous.model),
    presentGroups(study, findings, { words: text.words, titleOf }, knownGroups),
    findInsights({ traffic, snapshot, timeZone: site.timeZone, until: isLive ? completeUntil : undefined }),
  ]);
  const membership = { ofSession: groupOfSession, ids: groups.map(({ id }) => id) };

  const putToTrial = async ({ period }: Course, trained: Trained): Promise<Scoreboard | undefined> => {
    const journeys = await trained.journeys;
    return scoreForecast(study, period, {
      forecasters: { nextPage: settings.method, journeys: settings.method },
      model: { graph, counts: period.counts, learning: trained.learning, forecaster: settings.method },
      forecast: forecastOf(study, period, journeys, membership),
      artificialSessions: (trained.artificialSessions ?? journeys).map((pages) =>
        pages.map((page) => graph.names[page]),
      ),
    });
  };
  const [scoreboard, ownJourneys] = await crew.stage('Forecasting and scoring', [
    Promise.resolve(trial && training.trial && putToTrial(trial, training.trial)),
    training.final.journeys,
  ]);
  const published = choosePublished(study, scoreboard);
  // With a handful of visits, ants would only make up variations on them.
  const journeys =
    published.journeys === 'commonest' || (settings.method === 'colony' && visits.length < SESSIONS_NEEDED)
      ? commonestWalks(final.period.walks, graph.gone, settings.journeys)
      : ownJourneys;
  const model: Model = {
    graph: { names: graph.names, gone: graph.gone },
    counts: final.period.counts,
    learning: training.final.learning,
    forecaster: published.nextPage,
    rules: { origins: site.origins, keepParameters: input.keepParameters },
    groups: known,
    weeklySessions: weeklySessions(traffic),
  };
  const predictor = predictorOf(model);

  const history = [...(previous?.report.accuracy.history ?? []), ...(lastForecast ? [lastForecast] : [])];
  const report: Omit<Report, 'titles'> = {
    format: 1,
    site,
    createdAt: new Date(input.createdAt).toISOString(),
    method: settings.method,
    seed: settings.seed,
    data: summarizeData(traffic, visits.length, snapshot, input.intake),
    forecast: forecastOf(study, final.period, journeys, membership),
    groups: groups.filter(({ sessions }) => sessions > 0).sort((a, b) => b.sessions - a.sessions),
    accuracy: { scoreboard, published, lastForecast, history: history.slice(-CHECKS_KEPT) },
    insights,
    suggestions: suggestLinks({
      traffic,
      snapshot,
      text,
      colony: model.learning.method === 'colony' ? model.learning.colony : undefined,
      previous: previous?.report.suggestions,
      now: input.createdAt,
      seed: settings.seed,
    }),
    papers: paperViews(study, final, text, training, groups[0].name),
  };
  return {
    report: { ...report, titles: titlesIn(report, titles) },
    model: packModel(model),
    paths: packPaths({
      traffic,
      groupOfSession: Int32Array.from(groupOfSession, (group, session) =>
        traffic.walks.lengthOf(session) > 1 ? group : -1,
      ),
      groups,
      titles,
    }),
    nextPages: publicNextPages(study, predictor),
  };
}
