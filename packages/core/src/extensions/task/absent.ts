import type { ObjectSet } from '../../client/object-set.ts';
import { readTarget } from '../../manifest.ts';
import type { Options } from './parameters.ts';

/** As in kubernetes.core, `delete_all` has no effect on a task that names or defines objects. */
export function deletesAll(options: Options, set: ObjectSet, warn: (text: string) => void) {
  if (!options.flag('delete_all')) return false;
  if (
    options.has('resource_definition') ||
    options.has('src') ||
    set.objects.some(({ object }) => readTarget(object).name)
  ) {
    warn('delete_all has no effect with a name, a definition or a src');
    return false;
  }
  return true;
}

/** What each object's kind, namespace and name, if it has one, select together with the labels. */
export const selectedBy = (set: ObjectSet, selectors: string[], all: boolean): Promise<ObjectSet> =>
  set.select(({ object }) => {
    const { name, namespace } = readTarget(object);
    return { namespace, labelSelector: selectors.join(','), fieldSelector: name && { 'metadata.name': name }, all };
  });
