/**
 * Operators: kinds, controllers and webhooks as one value.
 * @module
 */
export type { Log, LogEntry } from './controller.ts';
