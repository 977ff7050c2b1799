import { createRequire } from 'node:module';
import type { Piscina } from 'piscina';
import type { Database } from '../../store/database.js';
import { hasPart, readPart } from '../../store/runs/parts.js';
import { UserError } from '../../support/errors.js';
import { MINUTE } from '../../support/time.js';
import type { Analyst, Question, Reply } from './questions.js';

async function openPool(): Promise<Piscina<Question, Reply>> {
  const { Piscina } = await import('piscina');
  const filename = createRequire(import.meta.url).resolve('#dist/web/analyst/worker.js');
  return new Piscina({ filename, minThreads: 0, maxThreads: 1, idleTimeout: 5 * MINUTE });
}

/** Answers on a thread of its own, so that beacons never wait. The thread and its memory go when idle. */
export function createAnalyst(database: Database): Analyst {
  let opening: ReturnType<typeof openPool> | undefined;

  const asking =
    <Answer>(kind: Question['kind'], part: 'model' | 'paths') =>
    async (runId: string, query: unknown): Promise<Answer | undefined> => {
      // The thread may still hold a part that has been erased.
      if (!(await hasPart(database, runId, part))) return undefined;
      const pool = await (opening ??= openPool());
      let reply = await pool.run({ kind, runId, query });
      while (reply === 'send the bytes') {
        const bytes = await readPart(database, runId, part);
        if (!bytes) return undefined;
        reply = await pool.run({ kind, runId, query, bytes });
      }
      if ('problem' in reply) throw new UserError(reply.problem);
      return reply.answer as Answer;
    };

  return {
    explore: asking('explore', 'paths'),
    predict: asking('predict', 'model'),
    outcomes: asking('outcomes', 'model'),
    whatIf: asking('whatIf', 'model'),
  };
}
