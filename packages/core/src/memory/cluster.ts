import type { IncomingMessage } from 'node:http';
import { builtIn } from '../api/built-in.ts';
import { Discovery, withoutSchema } from '../api/discovery.ts';
import { openSession } from '../api/session.ts';
import { toCluster } from '../client/to-cluster.ts';
import type { Settings } from '../connection/settings.ts';
import { Transport, type Reply, type Request } from '../connection/transport.ts';
import type { Feature, Kind } from '../schema/kind.ts';
import { checkOptions } from '../util/check-options.ts';
import { assertDescriptor } from '../util/descriptor.ts';
import { ConfigError } from '../util/errors.ts';
import { parseJson, stringifyJson, type JsonObject } from '../util/json.ts';
import { anySignal } from '../util/time.ts';
import { Refusal, unsupported } from './refusal.ts';
import { Server, USER } from './server.ts';
import { Store } from './store.ts';
import type { MemoryCluster, MemoryClusterOptions } from './types.ts';

/** Nothing is ever sent there. */
const CONNECTION = { server: 'http://127.0.0.1:0', proxyUrl: '', namespace: 'default', impersonate: { user: USER } };

/** As on the wire, so that neither side holds the other's objects. */
const copyOf = (value: unknown) => (value === undefined ? undefined : (parseJson(stringifyJson(value)) as JsonObject));

/** Overrides every method that would open a socket. */
class MemoryTransport extends Transport {
  readonly #server: Server;
  /** One request at a time, as a write awaits its validation between its read and its end. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(settings: Settings, server: Server) {
    super(settings, CONNECTION);
    this.#server = server;
  }

  override async send(request: Request): Promise<Reply> {
    const signal = anySignal(request.signal, this.closed);
    signal.throwIfAborted();
    const answering = this.#turn.then(() => this.#server.answer({ ...request, body: copyOf(request.body) }, signal));
    this.#turn = answering.catch(() => undefined);
    const { status, body, stream } = await answering.catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      return { status: error.status.code, body: { kind: 'Status', ...error.status }, stream: undefined };
    });
    const text = body ? stringifyJson(body) : '';
    const lines = stream as unknown as IncomingMessage | undefined;
    return { status, body: copyOf(body), text, isJson: true, warnings: [], stream: lines };
  }

  override readOnly(): never {
    throw new ConfigError(unsupported('readOnly').message);
  }

  override handOver(): never {
    throw new ConfigError(unsupported('A WebSocket').message);
  }
}

/**
 * The real client on objects in memory, for unit tests. No controller, admission or garbage collector acts on them.
 * @example await using cluster = await memoryCluster({ objects: [define(ConfigMap, settings)] });
 */
export async function memoryCluster(options: MemoryClusterOptions = {}): Promise<MemoryCluster> {
  checkOptions('memoryCluster', options, { objects: true, notServed: true, allows: true });
  options.notServed?.forEach(assertDescriptor);
  const store = new Store(options.objects ?? []);
  store.learn(withoutSchema(builtIn('', 'Event')));
  const session = await openSession(CONNECTION);
  const transport = new MemoryTransport(session.settings, new Server(store, options));
  const cluster = toCluster({ ...session, transport, discovery: new Discovery(transport) });
  return {
    ...cluster,
    api<Shape, Features extends Feature>(kind: Kind<Shape, Features>) {
      assertDescriptor(kind);
      const { schema } = store.learn(kind);
      return cluster.api(kind.schema.root ? kind : { ...kind, schema });
    },
    objects: () => structuredClone(store.all),
  };
}
