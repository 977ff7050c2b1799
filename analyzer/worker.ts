import { runTask, type TaskInput, type TaskName } from './core/run/tasks.js';

export default function work({ name, input }: { name: TaskName; input: TaskInput<TaskName> }): unknown {
  return runTask(name, input);
}
