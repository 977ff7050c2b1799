import type { DataSummary, Report } from '../../../contract/report/index.js';
import type { Intake } from '../../../contract/session.js';
import { countWhere, sum } from '../../../support/arrays.js';
import { counted, spelled } from '../../../support/spelling.js';
import { TRAIL_VIEWS } from '../forecasters/colony/index.js';
import { describeCoverage } from '../traffic/coverage.js';
import { type Census, OTHER_PAGES } from '../traffic/index.js';
import { RECENT_WALKS } from '../traffic/period.js';
import { multiPageSessions } from '../traffic/walks.js';
import type { AnalysisContext } from './context.js';
import type { RunInput } from './input.js';

/** With fewer visits of two or more pages than this, a forecast cannot be scored on a holdout. */
const SESSIONS_NEEDED = 100;

const iso = (time: number): string => new Date(time).toISOString();

function samplingNotes(visits: number, views: number): string[] {
  return [
    visits > RECENT_WALKS &&
      `Groups and the choice of journeys come from the latest ${spelled(RECENT_WALKS)} visits of two or more pages.`,
    views > TRAIL_VIEWS &&
      `The colony's trails come from about the latest ${spelled(TRAIL_VIEWS)} page views.`,
  ].filter((note) => note !== false);
}

const visitsWere = (sessions: number): string =>
  `${counted(sessions, 'visit')} ${sessions === 1 ? 'was' : 'were'}`;

function setAsideNotes({ setAside, foldedPages }: Census): string[] {
  const { 'stray-date': misdated, 'overlong-visit': overlong } = setAside;
  return [
    misdated && `${visitsWere(misdated.sessions)} set aside for being dated far from all the others.`,
    overlong && `${visitsWere(overlong.sessions)} set aside for being far longer than this site's others.`,
    foldedPages > 0 &&
      `The ${counted(foldedPages, 'rarest page')} are past a run's limit, and count as the one page ${OTHER_PAGES}.`,
  ].filter((note) => typeof note === 'string');
}

/** The intake, and on top of it what the run itself left out. */
function withSetAside({ setAside, uncounted }: Census, intake: Partial<Intake> = {}): Intake {
  const { dropped, droppedParameters = [], warnings = [] } = intake;
  const flood = setAside['one-network'];
  const warning =
    flood &&
    `${visitsWere(flood.sessions)} set aside, because a single network sent them in bulk and other visitors did nothing like it.`;
  return {
    dropped: {
      ...dropped,
      ...Object.fromEntries(Object.entries(uncounted).filter(([, views]) => views > 0)),
      ...Object.fromEntries(Object.entries(setAside).map(([reason, { views }]) => [reason, views])),
    },
    droppedParameters,
    warnings: warning ? [warning, ...warnings] : warnings,
  };
}

export function summarizeData(context: AnalysisContext, { snapshot, intake }: RunInput): DataSummary {
  const {
    whole: { traffic },
    traffic: sample,
    oneIn,
    coverage,
  } = context;
  const { views, pages } = traffic;
  const studied = multiPageSessions(sample).length;
  const visits = oneIn > 1 ? countWhere((session) => views.lengthOf(session) > 1, 0, views.count) : studied;
  const eventsOnly = sum(traffic.implied);
  const changes = snapshot?.changes;
  return {
    ...describeCoverage({ traffic, coverage }),
    sessions: views.count,
    multiPageSessions: visits,
    sessionsNeeded: Math.max(0, SESSIONS_NEEDED - visits),
    views: views.items.length - eventsOnly,
    pages: pages.size,
    sample: oneIn > 1 ? { oneIn, sessions: sample.views.count } : undefined,
    crawl: snapshot && {
      takenAt: iso(snapshot.takenAt),
      pages: snapshot.pages.length,
      linkedPages: snapshot.pages.filter(({ links }) => links).length,
      shells: snapshot.pages.filter(({ isShell }) => isShell).length,
      changes: changes && {
        addedPages: changes.addedPages.length,
        removedPages: changes.removedPages.length,
        editedPages: changes.editedPages.length,
        addedLinks: changes.addedLinks.length,
        removedLinks: changes.removedLinks.length,
      },
    },
    ...withSetAside(traffic, intake),
    notes: [
      ...(snapshot?.notes ?? []),
      ...setAsideNotes(traffic),
      ...(eventsOnly > 0
        ? [
            `${visitsWere(eventsOnly)} seen only by an event, with no page view, and ${eventsOnly === 1 ? 'counts' : 'count'} at that event's page.`,
          ]
        : []),
      ...samplingNotes(studied, sample.views.items.length),
    ],
  };
}

/** The titles of the pages that the report names anywhere. */
export function titlesIn(
  report: Omit<Report, 'titles'>,
  titles: ReadonlyMap<string, string>,
): Report['titles'] {
  const named: Report['titles'] = {};
  const search = (value: unknown): void => {
    if (typeof value === 'string' && titles.has(value)) named[value] = titles.get(value)!;
    else if (typeof value === 'object' && value !== null) Object.values(value).forEach(search);
  };
  search(report);
  return named;
}
