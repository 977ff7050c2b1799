// What a site's visits are counted by beside their own facts: its goals, sections and personal addresses. They come
// from the settings and the latest run, so that they are the same for any dates.
import { type Goal, parseGoals } from '../../contract/goal.js';
import { renamer } from '../../contract/page/renaming.js';
import type { Session } from '../../contract/session.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { latestRun, readPaths, readReport } from '../../store/runs/index.js';
import { hasPart } from '../../store/runs/parts.js';
import { readSessions } from '../../store/sessions/index.js';
import { startOfNewest } from '../../store/sessions/window.js';
import { MINUTE } from '../../support/time.js';
import { goalsOfRun } from '../core/goals/guess.js';
import { skimSecondsOf } from '../core/insights/wandering.js';
import { unpackStoredPaths } from '../core/query/paths.js';
import type { SiteCatalog } from '../core/query/traffic-count.js';
import { trafficOf } from '../core/traffic/build.js';
import type { Sections } from '../core/traffic/sections.js';

/** Without a run, they are found from this many of the newest visits. */
const SAMPLE = 10_000;
/** A sample of this size is not taken again for each new visit, but only after a while. */
const LARGE_SAMPLE = { sessions: 1000, lasts: 10 * MINUTE };

export interface Outline extends Omit<SiteCatalog, 'pages' | 'labels' | 'events'> {
  rename: (page: string) => string;
}

interface Findings extends Pick<Outline, 'rename' | 'skimSeconds'> {
  goals: Goal[];
  sections: Pick<Sections, 'names' | 'isFolded'>;
  titles: Map<string, string>;
  /** How many sessions they rest on, unless they are a run's. */
  sampled?: number;
}

async function findingsOfRun(database: Database, site: Site, runId: string): Promise<Findings | undefined> {
  const [report, bytes] = await Promise.all([readReport(database, runId), readPaths(database, runId)]);
  if (!report || !bytes) return undefined;
  // It guessed nothing if the site still had settings then.
  if (site.goals.length === 0 && report.goals.some(({ guessed }) => !guessed)) return undefined;
  if (site.sections.length === 0 && report.sections.some(({ isOwn }) => isOwn)) return undefined;
  const { pages, titles, goals, sections, skimSeconds, personalShapes, caselessPages } =
    unpackStoredPaths(bytes);
  if (!personalShapes) return undefined;
  const hasOwnSteps = new Set(report.goals.flatMap(({ name, steps }) => (steps ? [name] : [])));
  return {
    goals: goals.map((goal) =>
      goal.steps?.length && !hasOwnSteps.has(goal.name) ? goal : { ...goal, steps: undefined },
    ),
    sections: { names: sections.names, isFolded: sections.isFolded },
    skimSeconds,
    titles: new Map(titles.flatMap((title, page) => (title ? [[pages[page], title]] : []))),
    rename: renamer({ personalShapes, caselessPages }),
  };
}

async function findingsOfSample(database: Database, site: Site): Promise<Findings> {
  const now = Date.now();
  const from = await startOfNewest(database, site.name, { from: -Infinity, to: now }, SAMPLE);
  const sessions: Session[] = [];
  for await (const session of readSessions(database, site.name, { from, to: now + MINUTE }))
    sessions.push(session);
  const traffic = trafficOf(sessions, { now, sections: site.sections });
  return {
    goals: goalsOfRun(traffic, []).map(({ name, target }) => ({ name, target })),
    sections: traffic.sections,
    skimSeconds: skimSecondsOf(traffic),
    titles: new Map([...traffic.titles].map(([page, title]) => [traffic.pages.names[page], title])),
    rename: renamer(traffic),
    sampled: sessions.length,
  };
}

/** The last good run, if it is large enough to go by and still keeps its paths. */
export async function guidingRun(database: Database, site: string): Promise<string | undefined> {
  const run = await latestRun(database, site);
  return run?.outcome === 'published' && (await hasPart(database, run.id, 'paths')) ? run.id : undefined;
}

export class OutlineCache {
  private last?: { key: string; revision: number; time: number; findings: Findings };

  constructor(private readonly database: Database) {}

  private holds(key: string, revision: number): boolean {
    if (this.last?.key !== key) return false;
    const { sampled } = this.last.findings;
    if (sampled === undefined || this.last.revision === revision) return true;
    return sampled >= LARGE_SAMPLE.sessions && Date.now() - this.last.time < LARGE_SAMPLE.lasts;
  }

  async of(
    site: Site,
    runId: string | undefined,
    { generation, revision }: { generation?: string; revision: number },
  ): Promise<Outline> {
    const key = JSON.stringify([runId, generation, site.goals.length > 0, site.sections]);
    if (!this.holds(key, revision)) {
      const ofRun = runId === undefined ? undefined : await findingsOfRun(this.database, site, runId);
      const findings = ofRun ?? (await findingsOfSample(this.database, site));
      this.last = { key, revision, time: Date.now(), findings };
    }
    const { goals, sections, titles, rename, skimSeconds } = this.last!.findings;
    const foundSteps = ({ target }: Goal) => goals.find((found) => found.target === target)?.steps;
    return {
      goals:
        site.goals.length > 0
          ? parseGoals(site.goals).map((goal) => ({
              ...goal,
              steps: goal.steps ?? foundSteps(goal),
              guessed: false,
            }))
          : goals.map((goal) => ({ ...goal, guessed: true })),
      sections: { names: site.sections.length > 0 ? site.sections : sections.names },
      foldedSections: sections.names.filter((_, section) => sections.isFolded[section]),
      titleOf: (page) => titles.get(page),
      skimSeconds,
      rename,
    };
  }
}
