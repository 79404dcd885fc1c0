/**
 * Connecting, the methods of each kind, sets of objects, and the errors.
 * @module core
 */
export * from './entry/client.ts';
export { runTask } from './extensions/task/run-task.ts';
export type * from './extensions/task/types.ts';
