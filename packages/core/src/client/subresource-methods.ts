import { createToken, logLines, toScale } from '../api/subresources.ts';
import { NAMED, sendEviction } from '../gate/send.ts';
import type { CallOptions, Result } from '../api/types.ts';
import { write } from '../api/write.ts';
import { ensureStatus } from '../apply/ensure-status.ts';
import { FLAG } from '../util/check-options.ts';
import { ConfigError } from '../util/errors.ts';
import { dig, type JsonObject } from '../util/json.ts';
import { FIELD_MANAGER_OPTIONS, READ_OPTIONS, WRITE_OPTIONS } from '../util/option-tables.ts';
import type { Methods, Ref, Subresource } from './api-types.ts';
import type { KindContext, Shown } from './kind-context.ts';
import { namedSubresource } from './named-subresource.ts';
import { verbMethods } from './verb-methods.ts';

const LOG_OPTIONS = {
  ...READ_OPTIONS,
  container: true,
  follow: FLAG,
  previous: FLAG,
  timestamps: FLAG,
  sinceSeconds: true,
  sinceTime: true,
  tailLines: true,
  limitBytes: true,
} as const;

const STATUS_OPTIONS = { ...FIELD_MANAGER_OPTIONS, conflicts: ['force', 'fail'], live: true } as const;

const EVICT_OPTIONS = {
  ...WRITE_OPTIONS,
  gracePeriodSeconds: true,
  preconditions: { options: { uid: 'text' } },
} as const;

const TOKEN_OPTIONS = {
  ...READ_OPTIONS,
  audiences: true,
  expirationSeconds: true,
  boundObjectRef: { options: { apiVersion: true, kind: true, name: true, uid: true } },
} as const;

type Subresources = Pick<Methods<JsonObject>, 'status' | 'subresource' | 'scale' | 'log' | 'evict' | 'createToken'>;

export function subresourceMethods(context: KindContext): Subresources {
  const { create, ...status } = verbMethods(context, 'status');
  const read = (subresource: string, ref: Ref, options: CallOptions = {}) =>
    context.run(`${subresource}.get`, options, READ_OPTIONS, (resource, call) => {
      resource.require(subresource);
      return resource.request(resource.address(ref, call), { method: 'GET', subresource }, call);
    });

  return {
    status: {
      ...status,
      get: async (ref, options) => context.show(await read('status', ref, options)),
      ensure: (ref, fields, options = {}) =>
        context.run('status.ensure', options, STATUS_OPTIONS, async (resource, call) => {
          const wire = dig(context.edge.toWire({ status: fields }), 'status');
          return context.edge.result(
            await ensureStatus(
              resource,
              context.addressToWrite(ref, call),
              wire,
              options,
              context.readLive(options.live),
            ),
          ) as Result<Shown>;
        }),
    },

    subresource: <Body>(name: string) => namedSubresource(context, name) as unknown as Subresource<Body>,

    scale: {
      get: async (ref, options) => toScale(await read('scale', ref, options)),
      set: (ref, replicas, options = {}) =>
        context.run('scale.set', options, FIELD_MANAGER_OPTIONS, async (resource, call) => {
          // NaN would be sent as null, which scales to zero.
          if (!Number.isInteger(replicas)) throw new ConfigError('scale.set takes a whole number of replicas');
          const request = {
            body: { spec: { replicas } },
            subresource: 'scale',
            check: options.check,
            repeatable: true,
          };
          return toScale(
            (await write(resource, context.addressToWrite(ref, call), { ...request, how: 'merge' }, call)).object,
          );
        }),
    },

    async *log(ref, options = {}) {
      const call = context.begin('log', options, LOG_OPTIONS);
      yield* logLines(context.resource, context.resource.address(ref, call), options, call);
    },

    evict: (ref, options = {}) =>
      context.run('evict', options, EVICT_OPTIONS, (resource, call) =>
        sendEviction(NAMED, resource, context.addressToWrite(ref, call), options, call),
      ),

    createToken: (ref, options = {}) =>
      context.run('createToken', options, TOKEN_OPTIONS, (resource, call) =>
        createToken(resource, context.addressToWrite(ref, call), options, call),
      ),
  };
}
