// Ansible's tasks, run from code.
export { findFlatParameters } from './extensions/task/flat.ts';
export { runInfoTask, runTask } from './extensions/task/run-task.ts';
export type { TaskOptions, TaskParameters, TaskResult } from './extensions/task/types.ts';
