import { METADATA_KIND } from '../api/metadata-only.ts';
import type { Session } from '../api/session.ts';
import type { Result } from '../api/types.ts';
import type { WireResult } from '../apply/result/diff.ts';
import { prepareDesired, validateDesired, withoutServerFields } from '../apply/desired.ts';
import { ensure } from '../apply/ensure.ts';
import { remove } from '../apply/remove.ts';
import { update } from '../apply/update.ts';
import { formatGroupKind, type Kind } from '../schema/kind.ts';
import type { SetResult } from '../sets/types.ts';
import { FLAG } from '../util/check-options.ts';
import { ConfigError, NotFoundError } from '../util/errors.ts';
import { asObject, dig, isObject, type JsonObject } from '../util/json.ts';
import {
  checkEnsureOptions,
  ENSURE_OPTIONS,
  FIELD_MANAGER_OPTIONS,
  GUARD_OPTIONS,
  PREDICT_OPTIONS,
  READ_OPTIONS,
  REMOVE_OPTIONS,
} from '../util/option-tables.ts';
import { checkReference } from '../util/reference.ts';
import type { Methods } from './api-types.ts';
import { waitShowing } from './casing.ts';
import { KindContext, type Shown } from './kind-context.ts';
import { readMethods } from './read-methods.ts';
import { subresourceMethods } from './subresource-methods.ts';
import { verbMethods } from './verb-methods.ts';

const ENSURE_OBJECT_OPTIONS = {
  ...ENSURE_OPTIONS,
  ...GUARD_OPTIONS,
  ...PREDICT_OPTIONS,
  live: true,
  wasApplied: FLAG,
  mustExist: FLAG,
  keepPods: FLAG,
} as const;
const PREPARE_OPTIONS = { ...READ_OPTIONS, appendHash: FLAG, validate: ENSURE_OPTIONS.validate } as const;
const UPDATE_OPTIONS = { ...FIELD_MANAGER_OPTIONS, live: true, strategy: ['replace', 'patch'] } as const;

/** Every method of a kind. Each checks its options, works in wire names, and answers in the caller's casing. */
export function createKindApi(session: Session, kind: Kind): Methods<JsonObject> {
  const context = new KindContext(session, kind);
  const { edge } = context;
  const showResult = (result: WireResult) => edge.result(result) as Result<Shown>;

  return {
    ...verbMethods(context),
    ...readMethods(context),
    ...subresourceMethods(context),

    ensure: (object, options = {}) =>
      context.run('ensure', options, ENSURE_OBJECT_OPTIONS, async (resource) => {
        checkEnsureOptions(options);
        const { live, wasApplied, mustExist } = options;
        if (options.keepPods && formatGroupKind(kind) !== 'StatefulSet.apps')
          throw new ConfigError('ensure: keepPods is only for a StatefulSet', { id: 'invalid-option' });
        if (live === object)
          throw new ConfigError('ensure: live is the object itself, so no edit would be seen; edit a copy');
        const known = live === undefined ? undefined : { live: context.readLive(live ?? undefined), wasApplied };
        const wait = typeof options.wait === 'object' ? waitShowing(options.wait, edge.object) : options.wait;
        const result = await ensure(
          resource,
          edge.toWire(object),
          { ...options, wait, onlyIfExists: mustExist },
          known,
        );
        if (result.action !== 'skipped') return showResult(result);
        const target = resource.target(resource.address(asObject(object.metadata), { warn() {} }));
        throw new NotFoundError(target, { code: 404, reason: 'NotFound' }, 'it does not exist, and is not created');
      }),

    prepare: (object, options = {}) =>
      context.run('prepare', options, PREPARE_OPTIONS, async (resource, call) => {
        const desired = prepareDesired(resource, edge.toWire(object), options, call);
        await validateDesired(resource, desired, options.validate, call);
        return withoutServerFields(resource.kind, desired);
      }),

    update: (ref, change, options = {}) =>
      context.run('update', options, UPDATE_OPTIONS, async (resource, call) => {
        if (typeof change !== 'function')
          throw new ConfigError('update takes a reference, and a function that gives the new object');
        const changeWire = async (wire: JsonObject) => edge.toWire(await change(context.show(wire)));
        return showResult(
          await update(
            resource,
            context.addressToWrite(ref, call),
            changeWire,
            options,
            context.readLive(options.live),
          ),
        );
      }),

    remove: (given, options = {}) =>
      context.run('remove', options, REMOVE_OPTIONS, async (resource) => {
        checkReference(kind, given);
        const metadata = dig(given, 'metadata');
        const isWhole = isObject(metadata) && dig(given, 'kind') !== METADATA_KIND.kind;
        const wire = isWhole ? edge.toWire(given) : dig(edge.toWire({ metadata: metadata ?? given }), 'metadata');
        return showResult(await remove(resource, wire, options));
      }),

    removeMatching: async (options = {}) =>
      (await (await import('./sets.ts')).removeMatching(context, options)) as SetResult<Shown>,
  };
}
