/**
 * Operators: kinds, controllers and webhooks as one value.
 * @module
 */
export { controller, TerminalError } from './controller.ts';
export type { Context, Controller, ControllerOptions, Log, LogEntry } from './controller.ts';
export { operator } from './extensions/operator/operator.ts';
export type * from './extensions/operator/types.ts';
export { admission } from './extensions/operator/admission/admission.ts';
export type * from './extensions/operator/admission/object-types.ts';
export type * from './extensions/operator/admission/types.ts';
export type { CertificateOptions } from './extensions/operator/certificates/options.ts';
