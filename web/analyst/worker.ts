import { LRUCache } from 'lru-cache';
import { loadWhatIf } from '../../analyzer/core/insights/suggest/what-if.js';
import { explore, unpackPaths } from '../../analyzer/core/query/index.js';
import { loadPredictor, loadSessionOutcomes } from '../../analyzer/predict.js';
import { UserError } from '../../support/errors.js';
import type { Analyst, Question, Reply } from './questions.js';

type Answerers = {
  [Kind in keyof Analyst]: (bytes: Uint8Array) => (query: Parameters<Analyst[Kind]>[1]) => unknown;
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

export default function answer({ kind, runId, query, bytes }: Question): Reply {
  try {
    const key = `${kind} ${runId}`;
    if (bytes) loaded.set(key, ANSWERERS[kind](bytes));
    const answerer = loaded.get(key);
    return answerer ? { answer: answerer(query as never) } : 'send the bytes';
  } catch (error) {
    if (error instanceof UserError) return { problem: error.message };
    throw error;
  }
}
