/**
 * Whole applications: deploy, prune, roll back.
 * @module
 */
export { app } from './extensions/app/app.ts';
export { listApps } from './extensions/app/list-apps.ts';
export type * from './extensions/app/types.ts';
