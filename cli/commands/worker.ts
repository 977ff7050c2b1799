import type { Command } from 'commander';
import type { JobSettings } from '../../server/jobs.js';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';
import { addLogOptions, createLogger, type LogOptions, runUntilStopped } from '../lifecycle.js';
import { addJobOptions } from '../service.js';

export function addWorkerCommand(program: Command): void {
  addLogOptions(addJobOptions(addDatabaseOptions(program.command('worker'))))
    .summary('run the nightly jobs apart from the collectors')
    .description(
      'Runs the nightly jobs and delivers their reports. Any number of workers share the sites between them.',
    )
    .addHelpText('after', '\nExample:\n  MONGODB_URI=mongodb://db1,db2,db3/trailcast trailcast worker')
    .action((options: DatabaseOptions & JobSettings & LogOptions) =>
      withDatabase(options, async (database) => {
        const logger = await createLogger(options);
        const { startJobs } = await import('../../server/jobs.js');
        const stopped = runUntilStopped(startJobs(database, logger, options));
        logger.info('waiting for jobs');
        await stopped;
      }),
    );
}
