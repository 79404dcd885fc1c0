/**
 * Daily operations on pods, workloads and nodes: exec, copy, forward, logs, restart, undo, drain, and why one is not ready.
 * @module
 */
export { copyFrom } from './extensions/ops/copy-from.ts';
export { copyTo } from './extensions/ops/copy-to.ts';
export { cordon, drain, uncordon } from './extensions/ops/drain.ts';
export { exec } from './extensions/ops/exec.ts';
export { explain } from './extensions/ops/explain.ts';
export { logs } from './extensions/ops/logs.ts';
export { portForward } from './extensions/ops/port-forward.ts';
export { restart, undo } from './extensions/ops/rollout.ts';
export type * from './extensions/ops/types.ts';
