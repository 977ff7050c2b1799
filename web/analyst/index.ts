import { createRequire } from 'node:module';
import type { Logger } from 'pino';
import type { Piscina } from 'piscina';
import { sitesToPack } from '../../analyzer/days/schedule.js';
import type { Site } from '../../contract/site/index.js';
import { addressOf, type Database } from '../../store/database.js';
import { NoAnswer } from '../../store/errors.js';
import { hasPart, readPart } from '../../store/runs/parts.js';
import { UserError } from '../../support/errors.js';
import { MINUTE } from '../../support/time.js';
import type { Analyst, DatesAnalyst, Question, Reply, RunAnalyst } from './questions.js';

async function openPool(database: Database): Promise<Piscina<Question, Reply>> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: createRequire(import.meta.url).resolve('#dist/web/analyst/worker.js'),
    workerData: { address: addressOf(database) },
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: 5 * MINUTE,
    // A question that waits for MongoDB holds up no other, and the thread's timers run between questions.
    concurrentTasksPerWorker: 32,
    atomics: 'disabled',
  });
}

function answerIn(reply: Exclude<Reply, 'send the bytes'>): unknown {
  if (reply === 'outage') throw new NoAnswer();
  if ('problem' in reply) throw new UserError(reply.problem);
  return reply.answer;
}

/** Answers on a thread of its own, so that beacons never wait. The thread and its memory go when idle. */
export function createAnalyst(database: Database, logger: Logger): Analyst {
  let opening: ReturnType<typeof openPool> | undefined;
  let isClosed = false;
  async function open(): ReturnType<typeof openPool> {
    const pool = await openPool(database);
    // Questions would wait for good on a thread that fails to start. Ending its pool refuses them.
    return pool.on('error', (error: unknown) => {
      logger.error({ err: error }, 'the analyst thread failed');
      opening = undefined;
      void pool.destroy();
    });
  }
  async function send(question: Question): Promise<Reply> {
    if (isClosed) throw new Error('The analyst has been closed.');
    return (await (opening ??= open())).run(question);
  }
  const ask = async (question: Question) =>
    answerIn((await send(question)) as Exclude<Reply, 'send the bytes'>);

  const onRun =
    <Answer>(kind: keyof RunAnalyst, part: 'model' | 'paths') =>
    async (runId: string, query: unknown): Promise<Answer | undefined> => {
      // The thread may still hold a part that has been erased.
      if (!(await hasPart(database, runId, part))) return undefined;
      let reply = await send({ kind, runId, query });
      while (reply === 'send the bytes') {
        const bytes = await readPart(database, runId, part);
        if (!bytes) return undefined;
        reply = await send({ kind, runId, query, bytes });
      }
      return answerIn(reply) as Answer;
    };

  const onDates =
    <Answer>(kind: keyof DatesAnalyst) =>
    (site: Site, query: unknown) =>
      ask({ kind, site, query }) as Promise<Answer>;

  return {
    explore: onRun('explore', 'paths'),
    predict: onRun('predict', 'model'),
    outcomes: onRun('outcomes', 'model'),
    whatIf: onRun('whatIf', 'model'),
    traffic: onDates('traffic'),
    trafficText: onDates('trafficText'),
    exploreDates: onDates('exploreDates'),
    funnel: onDates('funnel'),
    async packDays() {
      // One site's fault holds up no other.
      const failures: unknown[] = [];
      for (const siteName of await sitesToPack(database))
        await ask({ kind: 'packDays', siteName }).catch((error: unknown) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    },
    async close() {
      isClosed = true;
      await (await opening)?.destroy();
    },
  };
}
