import { toProblem, unknownFields } from '../../client/for-extensions.ts';
import type { SetObject } from '../../client/object-set.ts';
import { asObject, type JsonObject } from '../../util/json.ts';
import { describeTarget } from '../../util/text.ts';

/** For a task whose `validate` says that an unknown field is no reason to fail. The server would not store it either. */
export function dropUnknownFields({ object, kind, target, warn }: SetObject): JsonObject {
  const kept = structuredClone(object);
  for (const problem of unknownFields(kind, object)) {
    const owner = problem.path.slice(0, -1).reduce<unknown>((at, step) => (at as JsonObject)[step], kept);
    const field = String(problem.path.at(-1));
    // Such as `$patch`, which is for the merge.
    if (field.startsWith('$')) continue;
    Reflect.deleteProperty(asObject(owner), field);
    const { path, message } = toProblem(kind, problem);
    warn(`${describeTarget(target)}: ${path} is left out: ${message}`);
  }
  return kept;
}
