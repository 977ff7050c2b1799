import type { Command } from 'commander';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { UserError } from '../../support/errors.js';
import { addDatabaseOptions } from '../database.js';
import { wholeNumber } from '../options.js';
import { loadModel, type ModelOptions } from '../run-folder.js';

function parseVisit(line: string, lineNumber: number): string[] {
  try {
    const visit: unknown = JSON.parse(line);
    if (Array.isArray(visit) && visit.every((page) => typeof page === 'string')) return visit;
  } catch {
    // The message below covers bad JSON too.
  }
  throw new UserError(
    `Line ${lineNumber} is not a visit; write each as a JSON array of pages, such as ["/","/pricing"].`,
  );
}

async function predict(options: ModelOptions & { top: number }): Promise<void> {
  const [{ loadPredictor }, model] = await Promise.all([
    import('../../analyzer/predict.js'),
    loadModel(options),
  ]);
  const predictor = loadPredictor(model);
  let lineNumber = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    lineNumber++;
    if (line.trim() === '') continue;
    const answer = predictor(parseVisit(line.trim(), lineNumber), options.top);
    if (!process.stdout.write(`${JSON.stringify(answer)}\n`)) await once(process.stdout, 'drain');
  }
}

export function addPredictCommand(program: Command): void {
  const command = program
    .command('predict')
    .description('for each visit on standard input, print its likeliest next pages')
    .option('--run <folder>', 'use the model that "analyze --out" wrote there')
    .option('--site <name>', "use this site's latest model")
    .option('--top <count>', 'how many pages to give', wholeNumber(1, 1000), 10)
    .addHelpText(
      'after',
      `
Each input line is a JSON array of pages. Each output line is [{"url", "probability"}], best first.

Examples:
  echo '["/", "/pricing"]' | trailcast predict --run report
  trailcast predict --site shop --top 3 < visits.jsonl`,
    );
  addDatabaseOptions(command).action(predict);
}
