// The entry of a job's own process. Whatever memory or time the job takes, the collector keeps answering.
import { closeDatabase, openDatabase } from '../../store/database.js';
import { inPlainWords, isOutage } from '../../store/errors.js';
import { publishRun } from '../../store/runs/queue.js';
import { whileAnswering } from '../../store/silence.js';
import { messageOf } from '../../support/errors.js';
import { MINUTE } from '../../support/time.js';
import { keepHeapSmall } from '../heap.js';
import { analyzeSite } from './job.js';
import type { JobMessage, JobRequest } from './messages.js';

const MOST_BYTES_KEPT = 300 << 20;

const tellParent = (message: JobMessage, then?: () => void) =>
  void process.send!(message, undefined, undefined, then);

async function carryOut({ address, claim, site, options }: JobRequest): Promise<void> {
  const started = Date.now();
  let connected = false;
  try {
    const database = await openDatabase(address, { connectLimit: MINUTE });
    connected = true;
    await whileAnswering(database, async () => {
      const analysis = await analyzeSite(database, site, {
        ...options,
        onProgress: (progress) => tellParent({ progress }),
      });
      await publishRun(database, claim, analysis, new Date((options.now ?? started) + Date.now() - started));
    });
    // Only an ending gives a large run's memory back.
    if (process.memoryUsage.rss() > MOST_BYTES_KEPT) process.exit(0);
    await closeDatabase(database);
    tellParent({ isReady: true });
  } catch (error) {
    const stack = error instanceof Error ? error.stack : undefined;
    tellParent(
      { failure: { message: messageOf(inPlainWords(error)), stack, passing: !connected || isOutage(error) } },
      () => process.exit(1),
    );
  }
}

keepHeapSmall();
process.on('message', (request: JobRequest) => void carryOut(request));
process.once('disconnect', () => process.exit(1));
