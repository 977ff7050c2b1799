import type { Command } from 'commander';
import type { DocumentCounts } from '../../store/backup.js';
import { counted } from '../../support/spelling.js';
import { addDatabaseOptions, type DatabaseOptions, withDatabase } from '../database.js';

function contents({ sites = 0, sessions = 0, runs = 0 }: DocumentCounts): string {
  return `${counted(sites, 'site')}, ${counted(sessions, 'session')} and ${counted(runs, 'run')}`;
}

export function addBackupCommand(program: Command): void {
  addDatabaseOptions(program.command('backup'))
    .summary("copy all of Trailcast's data into one file")
    .description('Copies all of Trailcast\'s data into one file. It works while "serve" runs.')
    .argument('<file>', 'the file to write')
    .addHelpText('after', '\nExample:\n  trailcast backup trailcast-$(date +%F).backup')
    .action(async (file: string, options: DatabaseOptions) => {
      const { writeBackup } = await import('../../store/backup.js');
      const { foreignCollections } = await import('../../store/collections.js');
      const counts = await withDatabase(options, async (database) => {
        const foreign = await foreignCollections(database);
        if (foreign.length > 0)
          console.error(`warning: What is not Trailcast's is left out (in ${foreign.join(', ')}).`);
        return writeBackup(database, file);
      });
      console.log(`Saved ${contents(counts)} to ${file}.`);
    });

  addDatabaseOptions(program.command('restore'))
    .summary('fill an empty database from a backup')
    .description('Fills a database that has no sites from a backup, with its login secret and tokens.')
    .argument('<file>', 'a file that "trailcast backup" wrote')
    .addHelpText('after', '\nExample:\n  trailcast restore trailcast-2027-01-31.backup --data-dir ./restored')
    .action(async (file: string, options: DatabaseOptions) => {
      const { restoreBackup } = await import('../../store/backup.js');
      console.log(
        `Restored ${contents(await withDatabase({ ...options, mustBeInUse: false }, (database) => restoreBackup(database, file)))}.`,
      );
    });
}
