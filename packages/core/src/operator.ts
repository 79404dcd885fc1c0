/**
 * Operators: kinds, controllers and webhooks as one value.
 * @module
 */
export type { Log, LogEntry } from './controller.ts';
export { admission } from './extensions/operator/admission/admission.ts';
export type * from './extensions/operator/admission/object-types.ts';
export type * from './extensions/operator/admission/types.ts';
