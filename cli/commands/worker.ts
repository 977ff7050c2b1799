import type { Command } from 'commander';
import type { JobSettings } from '../../server/jobs.js';
import { addDatabaseOptions, connectDatabase, type DatabaseOptions } from '../database.js';
import { addLogOptions, createLogger, type LogOptions, runUntilStopped } from '../lifecycle.js';
import { addJobOptions } from '../service.js';

export function addWorkerCommand(program: Command): void {
  addLogOptions(addJobOptions(addDatabaseOptions(program.command('worker'))))
    .summary('run the nightly jobs apart from the collectors')
    .description(
      'Runs the nightly jobs and delivers their reports. Any number of workers share the sites between them.',
    )
    .addHelpText('after', '\nExample:\n  MONGODB_URI=mongodb://db1,db2,db3/trailcast trailcast worker')
    .action(async (options: DatabaseOptions & JobSettings & LogOptions) => {
      // Unlike a command under `withDatabase`, a worker outlasts an outage.
      const connection = await connectDatabase(options);
      try {
        const logger = await createLogger(options);
        const { startJobs } = await import('../../server/jobs.js');
        const stopped = runUntilStopped(startJobs(connection.database, logger, options));
        logger.info('waiting for jobs');
        await stopped;
      } finally {
        await connection.close();
      }
    });
}
