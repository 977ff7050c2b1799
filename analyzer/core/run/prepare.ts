import { JOURNEYS_SCORED } from '../evaluate/scoreboard.js';
import type { KnownGroup } from '../groups/identity.js';
import { assignGroups, findInterests, type GroupFindings, groupVisits } from '../groups/index.js';
import type { SiteText } from '../text/index.js';
import type { PageText } from '../text/terms.js';
import { periodOf } from '../traffic/period.js';
import { multiPageSessions } from '../traffic/walks.js';
import type { Study } from './context.js';
import type { Course } from './methods.js';

/** The latest visits are kept back for the trial: this share of them, within these bounds. */
const TRIAL = { share: 0.2, least: 2, most: 5000 };

export interface Prepared {
  text: SiteText;
  courses: { trial?: Course; final: Course };
  findings: GroupFindings;
}

async function courseOf(study: Study, sessions: number, journeys: number): Promise<Course> {
  const period = periodOf(study, sessions);
  const clustering = await study.crew.run('clusterWalks', {
    walks: period.walks,
    pageCount: study.graph.names.length,
  });
  return { period, clustering, journeys };
}

/** What both methods start from: the pages' words, the clusters, and the groups with their interests. */
export async function prepare(
  study: Study,
  pages: PageText[],
  knownGroups: readonly KnownGroup[],
): Promise<Prepared> {
  const { traffic, graph, crew, settings } = study;
  const visits = multiPageSessions(traffic);
  const keptBack = Math.min(TRIAL.most, Math.floor(TRIAL.share * visits.length));
  const reading = crew.run('readText', { pages, links: graph.links });
  const trialCourse =
    keptBack >= TRIAL.least ? courseOf(study, visits[visits.length - keptBack], JOURNEYS_SCORED) : undefined;
  const finalCourse = courseOf(study, traffic.views.count, settings.journeys);
  // Groups are formed without the trial's visits, so that those can test what the groups claim.
  const grouped = (trialCourse ?? finalCourse).then(({ period, clustering }) =>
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
  return {
    text,
    courses: { trial, final },
    findings: { grouping, groupOfSession, interests: await inferring },
  };
}
