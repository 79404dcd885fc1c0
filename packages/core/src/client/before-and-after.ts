import type { Change } from '../api/types.ts';
import { diffSides } from '../apply/result/diff.ts';
import type { KubernetesObject } from '../util/object.ts';
import { rebuildSides } from './rebuild-sides.ts';

/**
 * The two sides of a result's diff: the object's content, without the server's bookkeeping or a Secret's values. Undefined if
 * nothing changed. The result may have been cloned, or stored as JSON.
 * @example const sides = beforeAndAfter(await api.ensure(object, { check: true }));
 */
export function beforeAndAfter(result: {
  diff: Change[];
  previous?: unknown;
}): { before: KubernetesObject | undefined; after: KubernetesObject | undefined } | undefined {
  return diffSides(result) ?? (result.diff.length ? rebuildSides(result) : undefined);
}
