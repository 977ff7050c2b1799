import { type Command, Option } from 'commander';
import type { WhatIf } from '../../contract/report/suggestions.js';
import { signedEstimate } from '../../report/format.js';
import { UserError } from '../../support/errors.js';
import { addDatabaseOptions } from '../database.js';
import { loadModel, type ModelOptions } from '../run-folder.js';

interface Options extends ModelOptions {
  add?: boolean;
  remove?: boolean;
  json?: boolean;
}

const EXAMPLES = `
Figures are estimates for a week of traffic like the run's.

Examples:
  trailcast simulate --site shop --add /guides/fit /size-chart
  trailcast simulate --run report --remove / /news --json`;

const figure = (count: number): string =>
  count.toLocaleString('en', { maximumFractionDigits: count < 10 ? 1 : 0 });

function describe({ change, from, to, effect, goal, pages }: WhatIf): string {
  const row = (now: string, then: string, label: string): string =>
    `${now.padStart(9)}${then.padStart(9)}  ${label}`;
  const counts = (now: number, then: number, label: string): string => row(figure(now), figure(then), label);
  return [
    `${change === 'add' ? 'Adding a' : 'Removing the'} link from ${from} to ${to}`,
    `About ${figure(effect.visits)} visits a week see ${from}.`,
    '',
    row('now', 'then', 'in a week'),
    counts(effect.clicksBefore, effect.clicksAfter, `go straight to ${to}`),
    counts(effect.reachedBefore, effect.reachedAfter, `get there by any route`),
    ...pages.map(({ page, before, after }) => counts(before, after, `views of ${page}`)),
    ...(goal === undefined
      ? []
      : ['', `Conversions of "${goal}": ${signedEstimate(effect.conversions ?? 0)} a week.`]),
  ].join('\n');
}

async function simulate(from: string, to: string, options: Options): Promise<void> {
  if (!options.add && !options.remove) throw new UserError('Say what to try: --add or --remove.');
  const [{ loadWhatIf }, model] = await Promise.all([
    import('../../analyzer/core/insights/suggest/what-if.js'),
    loadModel(options),
  ]);
  const answer = loadWhatIf(model)({ change: options.add ? 'add' : 'remove', from, to });
  console.log(options.json ? JSON.stringify(answer) : describe(answer));
}

export function addSimulateCommand(program: Command): void {
  const command = program
    .command('simulate')
    .description('estimate what adding or removing a link would change')
    .argument('<from>', 'the page that the link is on')
    .argument('<to>', 'the page that it leads to')
    .option('--add', 'try adding the link')
    .addOption(new Option('--remove', 'try removing it').conflicts('add'))
    .option('--run <folder>', 'use the model that "analyze --out" wrote there')
    .option('--site <name>', "use this site's latest model")
    .option('--json', 'print the answer as JSON')
    .addHelpText('after', EXAMPLES);
  addDatabaseOptions(command).action(simulate);
}
