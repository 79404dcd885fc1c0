/**
 * Controllers: caches, the reconcile loop, and leader election.
 * @module
 */
export { cache } from './extensions/controller/cache/cache.ts';
export { control } from './extensions/controller/control.ts';
export { controller } from './extensions/controller/controller.ts';
export { lead } from './extensions/controller/election/lead.ts';
export { createMonitor } from './extensions/controller/monitor/monitor.ts';
export { rbacRules } from './extensions/controller/rbac.ts';
export { TerminalError } from './extensions/controller/failures/terminal-error.ts';
export type * from './extensions/controller/cache-types.ts';
export type * from './extensions/controller/control-types.ts';
export type * from './extensions/controller/controller-types.ts';
export type * from './extensions/controller/running-types.ts';
