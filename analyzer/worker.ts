import { runTask, type TaskInput, type TaskName } from './core/run/tasks.js';

export interface Assignment {
  name: TaskName;
  input: TaskInput<TaskName>;
  /** In shared memory: 1 once a thread has taken the task. */
  claim: Int32Array;
}

export const takes = ({ claim }: Assignment): boolean => Atomics.exchange(claim, 0, 1) === 0;

/** Gives nothing where another thread got there first. */
export default function work(assignment: Assignment): { result: unknown } | undefined {
  return takes(assignment) ? { result: runTask(assignment.name, assignment.input) } : undefined;
}
