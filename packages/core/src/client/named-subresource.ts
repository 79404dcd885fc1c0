import { defaultPatchTypes } from '../api/patch.ts';
import type { ResourceRequest } from '../api/resource.ts';
import type { FieldManagerOptions } from '../api/types.ts';
import { CONTENT_TYPES, writeQuery } from '../api/write.ts';
import { ConfigError } from '../util/errors.ts';
import { asObject, dig, isList, type JsonObject } from '../util/json.ts';
import { FIELD_MANAGER_OPTIONS, PATCH_OPTIONS, READ_OPTIONS } from '../util/option-tables.ts';
import { didYouMean } from '../util/text.ts';
import type { Subresource } from './api-types.ts';
import type { KindContext } from './kind-context.ts';
import { verbMethods } from './verb-methods.ts';

/** These hold an object of another kind, whose schema the descriptor lacks. So it stays in wire names. */
const OTHER_KIND = ['scale', 'binding', 'eviction', 'token'];
const STREAMS = ['attach', 'exec', 'log', 'portforward', 'proxy'];

export function namedSubresource(context: KindContext, subresource: string): Subresource<JsonObject> {
  const { kind, subresources } = context.resource.kind;
  if (!subresources.includes(subresource)) {
    const remedy = didYouMean(String(subresource), subresources) || `; it has ${subresources.join(', ') || 'none'}`;
    throw new ConfigError(`${kind} has no subresource "${subresource}"${remedy}`);
  }
  if (STREAMS.includes(subresource))
    throw new ConfigError(`The subresource ${subresource} holds no object; for a plain answer, use cluster.request`);

  /** Sends a body as it is. An answer of the kind itself is still in the caller's casing. */
  const send = (verb: string, ref: unknown, options: FieldManagerOptions, request: ResourceRequest) =>
    context.run(verb, options, verb === 'patch' ? PATCH_OPTIONS : FIELD_MANAGER_OPTIONS, async (resource, call) => {
      const query = writeQuery(resource, options.check);
      const answer = await resource.request(
        context.addressToWrite(ref, call),
        { ...request, subresource, query },
        call,
      );
      return answer.kind === kind ? context.show(answer) : answer;
    });

  const own = verbMethods(context, subresource);
  const holdsOtherKind = (body?: unknown) => OTHER_KIND.includes(subresource) || (dig(body, 'kind') ?? kind) !== kind;
  return {
    get: (ref, options = {}) =>
      context.run('get', options, READ_OPTIONS, async (resource, call) => {
        const answer = await resource.request(resource.address(ref, call), { method: 'GET', subresource }, call);
        return answer.kind === kind ? context.show(answer) : answer;
      }),
    create(ref, given, options = {}) {
      const body = asObject(holdsOtherKind(given) ? given : context.edge.toWire(given));
      return send('create', ref, options, {
        method: 'POST',
        body: { ...body, metadata: { name: ref?.name, ...asObject(body.metadata) } },
      });
    },
    replace: (body, options = {}) =>
      holdsOtherKind(body)
        ? send('replace', body.metadata, options, { method: 'PUT', body })
        : own.replace(body, options),
    patch(ref, patch, options = {}) {
      if (!holdsOtherKind(patch)) return own.patch(ref, patch, options);
      const type = options.type ?? (isList(patch) ? 'json' : (defaultPatchTypes(context.resource)[0] ?? 'merge'));
      return send('patch', ref, options, { method: 'PATCH', body: patch, contentType: CONTENT_TYPES[type] });
    },
  };
}
