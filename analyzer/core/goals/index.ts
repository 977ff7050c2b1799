import type { GoalReport } from '../../../contract/report/index.js';
import type { AnalysisContext } from '../run/context.js';

export interface GoalInput {
  timeZone: string;
  /** By session: an index into `groups`. */
  groupOfSession: Uint8Array;
  groups: readonly { name: string }[];
  /** Of the last run, whose forecasts are checked. */
  previous?: readonly GoalReport[];
}

export function describeGoals({ goals }: AnalysisContext, _input: GoalInput): GoalReport[] {
  return goals.slice(0, 0) as never;
}
