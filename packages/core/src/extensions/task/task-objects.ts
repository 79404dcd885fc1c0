import type { Cluster, InputOptions, SetEntry, TransformContext } from '../../entry/client.ts';
import type { JsonObject } from '../../util/json.ts';

/** One object of a task, in wire names, with its kind. */
export interface TaskObject extends TransformContext {
  object: JsonObject;
}

/** A task's definitions, and how each becomes an object. */
export interface TaskInput extends Pick<InputOptions, 'kind' | 'anyName'> {
  definitions: JsonObject[];
  compose: (definition: JsonObject, context: TransformContext) => TaskObject;
}

/** Composes every object, and writes none. Each entry is `skipped` or `failed`, and a failed one has no object. */
export async function composeAll(
  cluster: Cluster,
  { definitions, compose, ...lookUp }: TaskInput,
  continueOnError: boolean | undefined,
): Promise<{ objects: TaskObject[]; entries: SetEntry[] }> {
  const objects: TaskObject[] = [];
  const { results } = await cluster.ensureAll(definitions, {
    ...lookUp,
    continueOnError,
    transform(definition, context) {
      objects.push(compose(definition, context));
      return undefined;
    },
  });
  return { objects: objects.sort((a, b) => a.index - b.index), entries: results };
}
