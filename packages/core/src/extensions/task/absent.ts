import type { ObjectSet } from '../../client/object-set.ts';
import type { RemoveOptions, SetEntry, SetOptions } from '../../index.ts';
import { readTarget } from '../../manifest.ts';
import { ConfigError } from '../../util/errors.ts';
import type { JsonObject } from '../../util/json.ts';
import { refuseEmptyVariables, refuseIgnoredFields } from './empty-variables.ts';
import type { Options } from './parameters.ts';

/** As in kubernetes.core, `delete_all` has no effect on a task that names or defines objects. */
function deletesAll(options: Options, set: ObjectSet, warn: (text: string) => void) {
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
const selectedBy = (set: ObjectSet, selectors: string[], all: boolean): Promise<ObjectSet> =>
  set.select(({ object }) => {
    const { name, namespace } = readTarget(object);
    return { namespace, labelSelector: selectors.join(','), fieldSelector: name && { 'metadata.name': name }, all };
  });

interface Task {
  options: Options;
  fields: JsonObject;
  /** As they were given, nulls included. */
  parameters: JsonObject;
  /** Whether a task that names nothing does nothing, as in kubernetes.core, or fails. */
  mayLackName: boolean;
}

export async function removeObjects(
  set: ObjectSet,
  { options, fields, parameters, mayLackName }: Task,
  how: RemoveOptions & SetOptions,
  warn: (text: string) => void,
): Promise<{ entries: SetEntry[]; isSelection: boolean }> {
  const selectors = options.texts('label_selectors') ?? [];
  const all = deletesAll(options, set, warn);
  const isSelection = all || selectors.length > 0;
  const isNameless =
    mayLackName && set.objects.length > 0 && set.objects.every(({ object }) => !readTarget(object).name);
  refuseEmptyVariables(parameters, set.objects, selectors, isSelection || isNameless);
  if (all) refuseIgnoredFields(fields);
  if (isSelection) {
    if (how.preconditions ?? how.appendHash)
      throw new ConfigError('preconditions and append_hash are about one object, not a selection');
    const selected = await selectedBy(set, selectors, all);
    // A selection has no order to keep.
    return { entries: (await selected.remove({ ...how, concurrency: undefined })).results, isSelection };
  }
  if (!isNameless) return { entries: (await set.remove(how)).results, isSelection };
  const why = 'Nothing was removed, as the task has no name, label_selectors or delete_all';
  return {
    entries: (await set.ensure({}, () => false)).results.map((entry) => ({ ...entry, warnings: [why] })),
    isSelection,
  };
}
