#!/usr/bin/env node
import { Command } from 'commander';
import { createRequire } from 'node:module';
import { messageOf } from '../support/errors.js';
import { addAnalyzeCommand } from './commands/analyze.js';
import { addBackupCommand } from './commands/backup.js';
import { addCrawlCommand } from './commands/crawl.js';
import { addDemoCommand } from './commands/demo.js';
import { addEraseCommand } from './commands/erase.js';
import { addExportCommand } from './commands/export.js';
import { addImportCommand } from './commands/import.js';
import { addPredictCommand } from './commands/predict.js';
import { addServeCommand } from './commands/serve.js';
import { addShareCommand } from './commands/share.js';
import { addSimulateCommand } from './commands/simulate.js';
import { addSiteCommand } from './commands/site.js';
import { addTokenCommand } from './commands/token.js';
import { addWorkerCommand } from './commands/worker.js';
import type { DatabaseOptions } from './database.js';
import { withCommands, withExamples } from './invocation.js';

const { version, description } = createRequire(import.meta.url)('trailcast/package.json') as Record<
  'version' | 'description',
  string
>;

// Each command imports its machinery only when it runs, which keeps start-up quick.
const program = new Command('trailcast').description(description).version(version);
program.configureOutput({ writeOut: (help) => process.stdout.write(withExamples(help)) });
let options: DatabaseOptions | undefined;
program.hook('preAction', (_, command) => void (options = command.opts()));
addServeCommand(program);
addDemoCommand(program);
addSiteCommand(program);
addImportCommand(program);
addCrawlCommand(program);
addAnalyzeCommand(program);
addPredictCommand(program);
addSimulateCommand(program);
addExportCommand(program);
addEraseCommand(program);
addShareCommand(program);
addTokenCommand(program);
addWorkerCommand(program);
addBackupCommand(program);

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

function sentenceFor(error: unknown): string {
  const { code, path } = error as NodeJS.ErrnoException;
  if (code !== 'ENOSPC' && code !== 'EDQUOT') return messageOf(error);
  return `The disk ${path ? `that holds ${path} ` : ''}is full; free some room and run the command again.`;
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(process.env.TRAILCAST_DEBUG ? error : `error: ${withCommands(sentenceFor(error), options)}`);
  process.exit(1);
}
