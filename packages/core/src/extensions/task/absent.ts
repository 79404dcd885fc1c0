import type { Cluster, RemoveAllOptions, SetEntry, Target } from '../../entry/client.ts';
import { readTarget } from '../../manifest.ts';
import { ConfigError } from '../../util/errors.ts';
import type { JsonObject } from '../../util/json.ts';
import { refuseEmptyVariables, refuseIgnoredFields } from './empty-variables.ts';
import type { Options } from './parameters.ts';
import { composeAll, type TaskInput, type TaskObject } from './task-objects.ts';

const isNamed = ({ object }: TaskObject) => readTarget(object).name !== undefined;

/** As in kubernetes.core, `delete_all` has no effect on a task that names or defines objects. */
function deletesAll(options: Options, objects: TaskObject[], warn: (text: string) => void) {
  if (!options.flag('delete_all')) return false;
  if (options.has('resource_definition') || options.has('src') || objects.some(isNamed)) {
    warn('delete_all has no effect with a name, a definition or a src');
    return false;
  }
  return true;
}

/** Removes what `composeAll` has given, without composing it or looking its kind up again. */
async function removeComposed(
  cluster: Cluster,
  { definitions, kind, anyName }: TaskInput,
  { objects, entries }: { objects: TaskObject[]; entries: SetEntry[] },
  options: RemoveAllOptions,
): Promise<SetEntry[]> {
  const kindOf = (wanted: Target) =>
    objects.find(({ target }) => target.kind === wanted.kind && target.apiVersion === wanted.apiVersion)?.kind;
  // The definitions are given, and not the objects, so that an error can name the file and the line.
  const { results } = await cluster.removeAll(
    objects.map(({ index }) => definitions[index] as JsonObject),
    {
      ...options,
      kind: typeof kind === 'object' ? kind : kindOf,
      anyName,
      transform(_, context) {
        const { object, index } = objects[context.index] as TaskObject;
        entries[index]?.warnings.forEach(context.warn);
        return object;
      },
    },
  );
  if (options.matching) return [...entries.filter(({ error }) => error), ...results];
  const removed = new Map(objects.map(({ index }, at) => [index, results[at]]));
  return entries.map((entry, index) => removed.get(index) ?? entry);
}

interface Task {
  options: Options;
  fields: JsonObject;
  /** As they were given, nulls included. */
  parameters: JsonObject;
  /** Whether a task that names nothing does nothing, as in kubernetes.core, or fails. */
  mayLackName: boolean;
}

export async function removeObjects(
  cluster: Cluster,
  input: TaskInput,
  { options, fields, parameters, mayLackName }: Task,
  how: RemoveAllOptions,
  warn: (text: string) => void,
): Promise<{ entries: SetEntry[]; isSelection: boolean }> {
  const selectors = options.texts('label_selectors') ?? [];
  const composed = await composeAll(cluster, input, how.continueOnError);
  const { objects } = composed;
  const all = deletesAll(options, objects, warn);
  const isSelection = all || selectors.length > 0;
  const isNameless = mayLackName && objects.length > 0 && !objects.some(isNamed);
  refuseEmptyVariables(parameters, objects, selectors, isSelection || isNameless);
  if (all) refuseIgnoredFields(fields);
  if (isSelection) {
    if (how.preconditions ?? how.appendHash)
      throw new ConfigError('preconditions and append_hash are about one object, not a selection');
    // A selection has no order to keep.
    const selection = { ...how, concurrency: undefined, matching: { labelSelector: selectors.join(','), all } };
    return { entries: await removeComposed(cluster, input, composed, selection), isSelection };
  }
  if (!isNameless) return { entries: await removeComposed(cluster, input, composed, how), isSelection };
  const why = 'Nothing was removed, as the task has no name, label_selectors or delete_all';
  return { entries: composed.entries.map((entry) => ({ ...entry, warnings: [why] })), isSelection };
}
