/**
 * Ansible's tasks, run from code.
 * @module
 */
export { findFlatParameters, type FlatParameter, type FlatParameters } from './extensions/task/flat.ts';
export { runInfoTask, runTask } from './extensions/task/run-task.ts';
export type { TaskOptions, TaskParameters, TaskResult } from './extensions/task/types.ts';
