import { clusterWalks } from '../cluster/index.js';
import { scoreNextPages } from '../evaluate/next-page.js';
import { scoreOutcome } from '../evaluate/outcomes.js';
import { pickRoutes } from '../forecast/pick.js';
import { extractExamples } from '../forecasters/colony/examples.js';
import { fitWeights } from '../forecasters/colony/fit.js';
import { learnPreferences } from '../forecasters/paper/learn.js';
import { release } from '../forecasters/paper/release.js';
import { formGroups } from '../groups/form.js';
import { inferInterests } from '../groups/interests.js';
import { learnOutcome } from '../outcomes/learn.js';
import { readText } from '../text/index.js';

/** The work that can go to another thread. Inputs and results are plain data. */
const TASKS = {
  readText,
  clusterWalks,
  formGroups,
  inferInterests,
  extractExamples,
  fitWeights,
  pickRoutes,
  learnPreferences,
  release,
  learnOutcome,
  scoreOutcome,
  scoreNextPages,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

export function runTask<Name extends TaskName>(name: Name, input: TaskInput<Name>): TaskOutput<Name> {
  return (TASKS[name] as (input: TaskInput<Name>) => TaskOutput<Name>)(input);
}
