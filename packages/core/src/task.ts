/**
 * Ansible's tasks, run from code.
 * @module
 */
export { findFlatParameters, type FlatParameter, type FlatParameters } from './extensions/task/flat.ts';
export { runAnsibleModule } from './extensions/task/run-module.ts';
export { runInfoTask, runTask } from './extensions/task/run-task.ts';
export type * from './extensions/task/module-types.ts';
export type { TaskOptions, TaskParameters, TaskResult } from './extensions/task/types.ts';
