import type { Logger } from 'pino';
import { MINUTE } from '../../support/time.js';
import type { Analyst } from './questions.js';

/** Keeps every site's days packed, so that few questions have to. Gives what stops it, and the analyst's thread. */
export function packInBackground(analyst: Analyst, logger: Logger, every = MINUTE): () => Promise<void> {
  let isStopped = false;
  const timer = setTimeout(() => {
    void analyst
      .packDays()
      .catch((error: unknown) => isStopped || logger.warn({ err: error }, 'days could not be packed'))
      .then(() => isStopped || timer.refresh());
  }, every).unref();
  return () => {
    isStopped = true;
    clearTimeout(timer);
    return analyst.close();
  };
}
