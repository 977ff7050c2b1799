import type { Report } from '../contract/report/index.js';
import { upgradeReport } from '../contract/report/upgrade.js';
import type { Analysis } from '../contract/run.js';
import type { Intake, Session, SessionEvent } from '../contract/session.js';
import type { Snapshot } from '../contract/snapshot.js';
import { UserError } from '../support/errors.js';
import { LEARNERS } from './core/forecasters/index.js';
import { runAnalysis } from './core/run/index.js';
import type { RunInput } from './core/run/input.js';
import { unpackModel } from './core/run/model.js';
import type { AnalysisSettings } from './core/run/settings.js';
import { parseSettings, type SettingsInput } from './core/run/settings.js';
import { Sampler } from './core/traffic/sample.js';

import { type PoolOptions, withTaskRunner } from './pool.js';

export interface AnalyzeInput {
  /** In any order. A stream may give many at a time. */
  sessions: Iterable<Session> | AsyncIterable<Session | Iterable<Session>>;
  /** The site's text and links. Without it, pages are known by their titles and URLs. */
  snapshot?: Snapshot;
  site?: Partial<Report['site']> & { keepParameters?: readonly string[] };
  intake?: Intake;
  /** The last run. Its forecast is checked, and its groups keep their names. */
  previous?: Pick<Analysis, 'report' | 'model'>;
  /** For a live site: the time of this run, up to which the sessions are complete. */
  now?: number;
  /** The latest sessions came from files, so the time between the last of them and `now` is unknown, not quiet. */
  imported?: boolean;
}

export type AnalyzeOptions = SettingsInput & PoolOptions;

/** With fewer, the work is done before another thread would be of use. */
const FEWEST_VIEWS_FOR_THREADS = 4000;

function checked(session: Session): Session {
  const isSound = ({ name, time, value = 0 }: SessionEvent) =>
    typeof name === 'string' && Number.isFinite(time) && Number.isFinite(value);
  if (session.events && !session.events.every(isSound))
    throw new UserError(
      `Session "${session.id}" has a bad event; give each a name, a time in milliseconds since 1970, and a number for any value.`,
    );
  if (
    session.views.every(
      ({ page, time }) => typeof page === 'string' && Math.abs(time) < 8.64e15 && typeof time === 'number',
    )
  )
    return session;
  throw new UserError(
    `Session "${session.id}" has a bad view; give each a page, and a time in milliseconds since 1970.`,
  );
}

/** A last run that cannot be opened costs one check of a forecast, and never tonight's. */
function openPrevious(stored: AnalyzeInput['previous']): { previous?: RunInput['previous']; note?: string } {
  if (!stored) return {};
  let report: Report | undefined;
  try {
    report = upgradeReport(stored.report);
    return { previous: { report, model: unpackModel(stored.model) } };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const note =
      'The last run could not be opened, so its forecast was not checked and groups may have new names.';
    return { previous: report && { report }, note };
  }
}

async function readSample(input: AnalyzeInput, settings: AnalysisSettings): Promise<Sampler> {
  const { sessions, snapshot, now = Date.now() } = input;
  const sampler = new Sampler(settings.largestSample, { now, snapshot, sections: settings.sections });
  for await (const some of Symbol.iterator in sessions ? [sessions] : sessions)
    for (const session of Symbol.iterator in some ? some : [some]) sampler.add(checked(session));
  return sampler;
}

/** Clusters the sessions, trains on them, and scores the result on the latest of them. */
export async function analyze(input: AnalyzeInput, options: AnalyzeOptions = {}): Promise<Analysis> {
  const settings = parseSettings(options);
  const { name = 'site', origins = [], timeZone = 'UTC', simulated = false } = input.site ?? {};
  const { previous, note } = openPrevious(input.previous);
  const sampler = await readSample(input, settings);
  const isSlight = sampler.views < FEWEST_VIEWS_FOR_THREADS && !LEARNERS[settings.method].trainsOnClusters;
  const analysis = await withTaskRunner(
    { ...options, workers: options.workers ?? (isSlight ? 0 : undefined) },
    (runner) =>
      runAnalysis(
        {
          ...sampler.finish(),
          snapshot: input.snapshot,
          site: { name, origins, timeZone, simulated },
          keepParameters: input.site?.keepParameters ?? [],
          intake: input.intake,
          previous,
          createdAt: input.now ?? Date.now(),
          completeUntil: input.imported ? undefined : input.now,
        },
        settings,
        runner,
      ),
  );
  if (note) analysis.report.data.notes.push(note);
  return analysis;
}
