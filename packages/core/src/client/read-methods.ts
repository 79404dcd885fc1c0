import { listPages } from '../api/list.ts';
import { resolveSelection } from '../api/selection.ts';
import type { CallOptions } from '../api/types.ts';
import { listAndWatch } from '../api/watch.ts';
import type { Wait } from '../readiness/types.ts';
import { exists, gone, reached, waitDeadline, waitUntil } from '../readiness/wait.ts';
import { ConfigError } from '../util/errors.ts';
import type { JsonObject } from '../util/json.ts';
import type { Methods, Ref } from './api-types.ts';
import { waitShowing } from './casing.ts';
import type { KindContext } from './kind-context.ts';
import { READ_OPTIONS, SELECTION_OPTIONS, WAIT_OPTIONS } from './options.ts';

const WAIT_FOR_OPTIONS = { ...READ_OPTIONS, ...WAIT_OPTIONS, for: ['ready', 'exists', 'deleted'] } as const;
const PRESENCE = { exists, deleted: gone(), ready: undefined };

export function readMethods(context: KindContext): Pick<Methods<JsonObject>, 'find' | 'list' | 'watch' | 'waitFor'> {
  const { resource } = context;

  const waitFor = (ref: Ref, options: Wait<never> & CallOptions & { for?: keyof typeof PRESENCE } = {}) =>
    context.run('waitFor', options, WAIT_FOR_OPTIONS, async (_, call) => {
      const presence = PRESENCE[options.for ?? 'ready'];
      if (presence && (options.condition ?? options.predicate))
        throw new ConfigError(`waitFor takes no condition or predicate with for: '${options.for}'`);
      const goal = presence ?? reached(resource, waitShowing(options, context.edge.object), false);
      const object = await waitUntil(resource, resource.address(ref, call), goal, waitDeadline(options), call);
      return object && context.show(object);
    });

  return {
    waitFor: waitFor as Methods<JsonObject>['waitFor'],

    find: (ref, options = {}) =>
      context.run('find', options, READ_OPTIONS, async (_, call) => {
        const object = await resource.find(resource.address(ref, call), call);
        return object && context.show(object);
      }),

    async *list(options = {}) {
      const call = context.begin('list', options, {
        ...SELECTION_OPTIONS,
        pageSize: true,
        onExpired: ['fail', 'continue'],
      });
      for await (const { items } of listPages(resource, resolveSelection(resource, options, call), options, call)) {
        for (const item of items) yield context.show(item);
      }
    },

    async *watch(options = {}) {
      const call = context.begin('watch', options, { ...SELECTION_OPTIONS, stallTimeout: true, onRetry: true });
      const { closed } = resource.session.transport;
      closed.throwIfAborted();
      try {
        for await (const event of listAndWatch(resource, resolveSelection(resource, options, call), options, call)) {
          if (event.type !== 'SYNCED') yield { type: event.type, object: context.show(event.object) };
        }
      } catch (error) {
        if (error !== closed.reason) throw error;
      }
    },
  };
}
