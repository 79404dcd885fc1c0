import { warnOfDroppedStatus } from '../api/dropped-status.ts';
import { defaultPatchTypes, patchAs } from '../api/patch.ts';
import { checkedCopy, prepare } from '../api/prepare.ts';
import type { FieldManagerOptions } from '../api/types.ts';
import { write } from '../api/write.ts';
import { ConfigError } from '../util/errors.ts';
import { dig, isList, type JsonObject } from '../util/json.ts';
import { FIELD_MANAGER_OPTIONS, PATCH_OPTIONS } from '../util/option-tables.ts';
import type { Methods } from './api-types.ts';
import type { KindContext } from './kind-context.ts';

type Verbs = Pick<Methods<JsonObject>, 'create' | 'replace' | 'patch'>;

/** One write each: to the object, or to a subresource that takes and gives the whole object. */
export function verbMethods(context: KindContext, subresource?: string): Verbs {
  const { edge } = context;

  const writeWhole = (how: 'create' | 'update', input: JsonObject, options: FieldManagerOptions) =>
    context.run(how === 'create' ? 'create' : 'replace', options, FIELD_MANAGER_OPTIONS, async (resource, call) => {
      const body = prepare(resource, edge.toWire(input), call);
      const { name, namespace } = how === 'create' ? body.metadata : resource.address(body.metadata, call);
      const repeatable = how === 'update' && !body.metadata.resourceVersion;
      const request = { how, body, subresource, repeatable, check: options.check };
      const { object } = await write(resource, { name, namespace }, request, call);
      if (!subresource) warnOfDroppedStatus(resource.target(object.metadata), body.status, object, call);
      return context.show(object);
    });

  return {
    create: (object, options = {}) => writeWhole('create', object, options),
    replace: (object, options = {}) => writeWhole('update', object, options),
    patch: (ref, patch, options = {}) =>
      context.run('patch', options, PATCH_OPTIONS, async (resource, call) => {
        const type = options.type ?? (isList(patch) ? 'json' : undefined);
        if (isList(patch) !== (type === 'json'))
          throw new ConfigError('A JSON patch is a list of operations, and any other patch is an object');
        const body = isList(patch) ? patch : checkedCopy(resource, edge.toWire(patch));
        // A JSON patch can add to a list, and so must not be sent twice.
        const request = { body, subresource, check: options.check, repeatable: !isList(patch) };
        const types = type ? [type] : defaultPatchTypes(resource);
        const { object } = await patchAs(types, resource, context.addressToWrite(ref, call), request, call);
        if (!subresource) warnOfDroppedStatus(resource.target(object.metadata), dig(body, 'status'), object, call);
        return context.show(object);
      }),
  };
}
