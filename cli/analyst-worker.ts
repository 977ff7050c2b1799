import { LRUCache } from 'lru-cache';
import { explore, unpackPaths } from '../analyzer/core/explore/index.js';
import { loadWhatIf } from '../analyzer/core/suggest/what-if.js';
import { loadPredictor } from '../analyzer/predict.js';
import type { Analyst } from '../collector/api/context.js';
import { UserError } from '../contract/errors.js';

export interface Question {
  kind: keyof Analyst;
  runId: string;
  query: unknown;
  /** The run's paths or model. Sent only once the thread has asked for it. */
  bytes?: Uint8Array;
}

/** An error loses its class between threads, so a user's mistake travels as its sentence. */
export type Reply = { answer: unknown } | { problem: string } | 'send the bytes';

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
