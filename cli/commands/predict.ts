import type { Command } from 'commander';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { parseVisit, type VisitSoFar } from '../../contract/visit.js';
import { addDatabaseOptions } from '../database.js';
import { wholeNumber } from '../options.js';
import { loadModel, type ModelOptions } from '../run-folder.js';

function parseLine(line: string, lineNumber: number): VisitSoFar {
  let given: unknown;
  try {
    given = JSON.parse(line);
  } catch {
    // What is no JSON is refused as no visit.
  }
  return parseVisit(given, `Line ${lineNumber}`);
}

async function predict(options: ModelOptions & { top: number; outcomes?: boolean }): Promise<void> {
  const [{ loadOutcomePredictor, loadPredictor }, model] = await Promise.all([
    import('../../analyzer/predict.js'),
    loadModel(options),
  ]);
  const predictor = options.outcomes ? loadOutcomePredictor(model) : loadPredictor(model);
  let lineNumber = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    lineNumber++;
    if (line.trim() === '') continue;
    const answer = predictor(parseLine(line.trim(), lineNumber), options.top);
    if (!process.stdout.write(`${JSON.stringify(answer)}\n`)) await once(process.stdout, 'drain');
  }
}

export function addPredictCommand(program: Command): void {
  const command = program
    .command('predict')
    .description('for each visit on standard input, print its likeliest next pages or its outcomes')
    .option('--run <folder>', 'use the model that "analyze --out" wrote there')
    .option('--site <name>', "use this site's latest model")
    .option('--top <count>', 'how many pages to give', wholeNumber(1, 1000), 10)
    .option('--outcomes', 'give the chances of leaving and of reaching each goal instead')
    .addHelpText(
      'after',
      `
Each input line is a JSON array of pages, or a visit with whatever is known of it:
  {"source", "medium", "campaign", "device", "views": [{"page", "time", "events": ["name"]}]}
Each output line is [{"url", "probability"}], best first.
With --outcomes it is {"leave": chance, "goals": {"NAME": chance}}.

Examples:
  echo '["/", "/pricing"]' | trailcast predict --run report
  trailcast predict --site shop --top 3 < visits.jsonl
  trailcast predict --site shop --outcomes < visits.jsonl`,
    );
  addDatabaseOptions(command).action(predict);
}
