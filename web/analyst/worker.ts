import { LRUCache } from 'lru-cache';
import { workerData } from 'piscina';
import { loadWhatIf } from '../../analyzer/core/insights/suggest/what-if.js';
import { explore, unpackPaths } from '../../analyzer/core/query/index.js';
import { QueryEngine } from '../../analyzer/days/index.js';
import { packDays } from '../../analyzer/days/packing.js';
import { loadPredictor, loadSessionOutcomes } from '../../analyzer/predict.js';
import { openDatabase } from '../../store/database.js';
import { isOutage } from '../../store/errors.js';
import { whileAnswering } from '../../store/silence.js';
import { UserError } from '../../support/errors.js';
import { SECOND } from '../../support/time.js';
import type { DatesAnalyst, Question, Reply, RunAnalyst, RunQuestion } from './questions.js';
import { trafficText } from './traffic-text.js';

const TIDY_EVERY = 5 * SECOND;

type Answerers = {
  [Kind in keyof RunAnalyst]: (bytes: Uint8Array) => (query: Parameters<RunAnalyst[Kind]>[1]) => unknown;
};

const ANSWERERS: Answerers = {
  explore(bytes) {
    const paths = unpackPaths(bytes);
    return (query) => explore(paths, query);
  },
  predict(bytes) {
    const predict = loadPredictor(bytes);
    return ({ visit, top }) => predict(visit, top);
  },
  outcomes: loadSessionOutcomes,
  whatIf: loadWhatIf,
};

const loaded = new LRUCache<string, (query: never) => unknown>({ max: 6 });

function answerOnRun({ kind, runId, query, bytes }: RunQuestion): Reply {
  const key = `${kind} ${runId}`;
  if (bytes) loaded.set(key, ANSWERERS[kind](bytes));
  const answerer = loaded.get(key);
  return answerer ? { answer: answerer(query as never) } : 'send the bytes';
}

/** The thread has a connection of its own, so that no document is decoded where beacons are answered. */
async function connect() {
  const database = await openDatabase((workerData as { address: string }).address);
  const engine = new QueryEngine(database);
  // What fails is tried again next time, and every question checks for itself.
  const tidySoon = () => setTimeout(() => void engine.memory.tidy().then(tidySoon, tidySoon), TIDY_EVERY);
  tidySoon();
  const datesAnalyst: DatesAnalyst = {
    traffic: (site, query) => engine.traffic(site, query),
    trafficText: async (site, query) => trafficText(await engine.traffic(site, query), query.format),
    exploreDates: (site, query) => engine.explore(site, query),
    funnel: (site, filter) => engine.funnel(site, filter),
  };
  return { database, datesAnalyst };
}

let connecting: ReturnType<typeof connect> | undefined;

async function answerOnDates(question: Exclude<Question, RunQuestion>): Promise<unknown> {
  const { database, datesAnalyst } = await (connecting ??= connect()).catch((error: unknown) => {
    connecting = undefined;
    throw error;
  });
  return whileAnswering<unknown>(database, () => {
    if (question.kind === 'packDays') return packDays(database, question.siteName);
    return datesAnalyst[question.kind](question.site, question.query as never);
  });
}

export default async function answer(question: Question): Promise<Reply> {
  try {
    return 'runId' in question ? answerOnRun(question) : { answer: await answerOnDates(question) };
  } catch (error) {
    if (isOutage(error)) return 'outage';
    if (error instanceof UserError) return { problem: error.message };
    throw error;
  }
}
