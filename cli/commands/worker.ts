import type { Command } from 'commander';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';
import { addJobOptions, type JobOptions, startJobs } from '../jobs.js';
import { addLogOptions, createLogger, type LogOptions, runUntilStopped } from '../lifecycle.js';

export function addWorkerCommand(program: Command): void {
  addLogOptions(addJobOptions(addDatabaseOptions(program.command('worker'))))
    .summary('run the nightly jobs apart from the collectors')
    .description(
      'Runs the nightly jobs and delivers their reports. Any number of workers share the sites between them.',
    )
    .addHelpText('after', '\nExample:\n  MONGODB_URI=mongodb://db1,db2,db3/trailcast trailcast worker')
    .action((options: DatabaseOptions & JobOptions & LogOptions) =>
      withDatabase(options, async (database) => {
        const logger = await createLogger(options);
        const stopped = runUntilStopped(await startJobs(database, logger, options));
        logger.info('waiting for jobs');
        await stopped;
      }),
    );
}
