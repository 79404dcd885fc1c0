import { objectsOf } from './objects.ts';
import { run } from './process/run.ts';
import { readSettings } from './settings.ts';
import { start } from './start.ts';
import type { Operator, OperatorOptions } from './types.ts';

/**
 * Kinds, controllers and webhooks as one value, from which its objects and its rights follow. Nothing runs yet.
 * @example export default operator({ name: 'databases', kinds: [Database], controllers: [databases] });
 */
export function operator(options: OperatorOptions): Operator {
  const settings = readSettings(options);
  const { name, kinds, controllers, webhooks } = settings;
  return {
    name,
    kinds,
    controllers,
    webhooks,
    objects: (where) => objectsOf(settings, where),
    run: () => run(settings),
    start: (cluster, running) => start(cluster, settings, running),
  };
}
