import { warnOfDroppedStatus } from '../api/dropped-status.ts';
import { listPages } from '../api/list.ts';
import { defaultPatchTypes, patchAs } from '../api/patch.ts';
import { prepare, toWireCopy } from '../api/prepare.ts';
import type { Call, Resource } from '../api/resource.ts';
import { resolveSelection, SELECTION_OPTIONS } from '../api/selection.ts';
import { createToken, evict, logLines, toScale } from '../api/subresources.ts';
import { listAndWatch } from '../api/watch.ts';
import { write } from '../api/write.ts';
import { ConfigError } from '../util/errors.ts';
import { dig, isList, type JsonObject } from '../util/json.ts';
import { checkOptions, CONDITION_OPTION, FLAG, type OptionTable } from '../util/check-options.ts';
import { deadlineIn, exists, gone, reached, waitUntil } from '../readiness/wait.ts';
import { checkEnsureOptions, ensure, ENSURE_OPTIONS } from '../apply/ensure.ts';
import { remove, REMOVE_OPTIONS } from '../apply/remove.ts';
import { update } from '../apply/update.ts';
import { toKindCasing } from '../schema/casing.ts';
import type { CallOptions, Result, WriteOptions } from '../api/types.ts';
import type { Methods, Ref } from './api-types.ts';
import type { Wait } from '../readiness/types.ts';
import type { Stored } from '../schema/stored.ts';
import type { SetResult } from '../sets/types.ts';

type Shown = Stored<JsonObject>;

const READ = { signal: true } as const;
const WRITE = { ...READ, check: FLAG } as const;

/** Every method of a kind. Each checks its options, works in wire names, and answers in the caller's casing. */
export function createKindApi(resource: Resource): Methods<JsonObject> {
  const show = (object: JsonObject) => toKindCasing(resource.kind, object) as Shown;

  function begin<Options extends CallOptions>(name: string, options: Options, table: OptionTable<Options>): Call {
    checkOptions(name, options, table);
    return { signal: options.signal, warn: resource.session.warn };
  }

  async function read(ref: Ref, options: CallOptions, subresource?: string) {
    const call = begin('get', options, READ);
    if (subresource) resource.require(subresource);
    return resource.request(resource.address(ref, call), { method: 'GET', subresource }, call);
  }

  async function writeWhole(how: 'create' | 'update', input: JsonObject, options: WriteOptions, subresource?: string) {
    const call = begin(how === 'create' ? 'create' : 'replace', options, WRITE);
    const body = prepare(resource, input, call);
    const { name, namespace } = how === 'create' ? body.metadata : resource.address(body.metadata, call);
    const repeatable = how === 'update' && !body.metadata.resourceVersion;
    const { object } = await write(
      resource,
      { name, namespace },
      { how, body, subresource, repeatable, check: options.check },
      call,
    );
    if (!subresource) warnOfDroppedStatus(resource.target(object.metadata), body.status, object, call);
    return show(object);
  }

  const verbsOn = (subresource?: string): Methods<JsonObject>['status'] => ({
    get: async (ref, options = {}) => show(await read(ref, options, subresource)),
    replace: (object, options = {}) => writeWhole('update', object, options, subresource),
    async patch(ref, patch, options = {}) {
      const call = begin('patch', options, { ...WRITE, type: ['strategic', 'merge', 'json'] });
      const types = options.type ? [options.type] : isList(patch) ? ['json' as const] : defaultPatchTypes(resource);
      if (isList(patch) !== (types[0] === 'json'))
        throw new ConfigError('A JSON patch is a list of operations, and any other patch is an object');
      const body = isList(patch) ? patch : toWireCopy(resource, patch);
      // A JSON patch can add to a list, and so must not be sent twice.
      const request = { body, subresource, check: options.check, repeatable: !isList(patch) };
      const { object } = await patchAs(types, resource, resource.address(ref, call), request, call);
      if (!subresource) warnOfDroppedStatus(resource.target(object.metadata), dig(body, 'status'), object, call);
      return show(object);
    },
  });

  async function waitFor(ref: Ref, options: Wait<never> & CallOptions & { for?: string } = {}) {
    const call = begin('waitFor', options, {
      ...READ,
      for: ['ready', 'exists', 'deleted'],
      timeout: true,
      condition: CONDITION_OPTION,
      predicate: true,
    });
    const presence = options.for === 'deleted' ? gone() : options.for === 'exists' ? exists : undefined;
    if (presence && (options.condition ?? options.predicate))
      throw new ConfigError(`waitFor takes no condition or predicate with for: '${options.for}'`);
    const object = await waitUntil(
      resource,
      resource.address(ref, call),
      presence ?? reached(resource, options, false),
      deadlineIn(options.timeout),
      call,
    );
    return object && show(object);
  }

  return {
    ...verbsOn(),
    status: verbsOn('status'),
    waitFor: waitFor as Methods<JsonObject>['waitFor'],
    create: (object, options = {}) => writeWhole('create', object, options),
    async ensure(object, options = {}) {
      checkOptions('ensure', options, ENSURE_OPTIONS);
      checkEnsureOptions(options);
      return (await ensure(resource, object, options)) as Result<Shown>;
    },
    async update(ref, change, options = {}) {
      const address = resource.address(ref, begin('update', options, WRITE));
      if (typeof change !== 'function')
        throw new ConfigError('update takes a reference, and a function that gives the new object');
      return (await update(resource, address, (object) => change(object as Shown), options)) as Result<Shown>;
    },
    async remove(ref, options = {}) {
      checkOptions('remove', options, REMOVE_OPTIONS);
      return (await remove(resource, ref, options)) as Result<Shown | undefined>;
    },
    removeMatching: async (options = {}) =>
      (await (await import('../sets/remove-all.ts')).removeMatching(resource, options)) as SetResult<Shown>,
    async find(ref, options = {}) {
      const call = begin('find', options, READ);
      const object = await resource.find(resource.address(ref, call), call);
      return object && show(object);
    },
    async *list(options = {}) {
      const call = begin('list', options, { ...SELECTION_OPTIONS, pageSize: true, onExpired: ['fail', 'continue'] });
      for await (const { items } of listPages(resource, resolveSelection(resource, options, call), options, call)) {
        for (const item of items) yield show(item);
      }
    },
    async *watch(options = {}) {
      const call = begin('watch', options, { ...SELECTION_OPTIONS, stallTimeout: true, onRetry: true });
      const { closed } = resource.session.transport;
      closed.throwIfAborted();
      try {
        for await (const event of listAndWatch(resource, resolveSelection(resource, options, call), options, call)) {
          if (event.type !== 'SYNCED') yield { type: event.type, object: show(event.object) };
        }
      } catch (error) {
        if (error !== closed.reason) throw error;
      }
    },
    scale: {
      get: async (ref, options = {}) => toScale(await read(ref, options, 'scale')),
      async set(ref, replicas, options = {}) {
        const call = begin('scale.set', options, WRITE);
        // NaN would be sent as null, which scales to zero.
        if (!Number.isInteger(replicas)) throw new ConfigError('scale.set takes a whole number of replicas');
        const request = {
          how: 'merge',
          body: { spec: { replicas } },
          subresource: 'scale',
          check: options.check,
          repeatable: true,
        } as const;
        return toScale((await write(resource, resource.address(ref, call), request, call)).object);
      },
    },
    async *log(ref, options = {}) {
      const call = begin('log', options, {
        ...READ,
        container: true,
        follow: FLAG,
        previous: FLAG,
        timestamps: FLAG,
        sinceSeconds: true,
        sinceTime: true,
        tailLines: true,
        limitBytes: true,
      });
      yield* logLines(resource, resource.address(ref, call), options, call);
    },
    async evict(ref, options = {}) {
      const call = begin('evict', options, { ...WRITE, gracePeriodSeconds: true });
      await evict(resource, resource.address(ref, call), options, call);
    },
    async createToken(ref, options = {}) {
      const call = begin('createToken', options, {
        ...READ,
        audiences: true,
        expirationSeconds: true,
        boundObjectRef: { options: { apiVersion: true, kind: true, name: true, uid: true } },
      });
      return createToken(resource, resource.address(ref, call), options, call);
    },
  };
}
