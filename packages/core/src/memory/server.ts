// Routes a request, as the API server does.
import { CONTENT_TYPES } from '../api/write.ts';
import type { Request } from '../connection/transport.ts';
import { formatGroupKind, type Kind } from '../schema/kind.ts';
import { asText, dig, withoutUndefined } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { discover, selecting, watch } from './reads.ts';
import { Refusal, unsupported } from './refusal.ts';
import type { Store } from './store.ts';
import type { MemoryClusterOptions } from './types.ts';
import { remove, write } from './writes.ts';

export const USER = 'perkind-test';

const PATH =
  /^(?<api>\/api\/v1|\/apis\/(?<group>[^/]+)\/[^/]+)(?:\/namespaces\/(?<namespace>[^/]+)(?!\/status$))?\/(?<plural>[^/]+)(?:\/(?<name>[^/]+)(?:\/(?<subresource>[^/]+))?)?$/;

function verbOf({ method, query }: Request, name: string | undefined): string {
  if (method === 'GET') return name ? 'get' : query?.watch ? 'watch' : 'list';
  return method === 'POST' ? 'create' : method === 'PUT' ? 'update' : method.toLowerCase();
}

export class Server {
  readonly #store: Store;
  readonly #options: MemoryClusterOptions;

  constructor(store: Store, options: MemoryClusterOptions) {
    this.#store = store;
    this.#options = options;
  }

  #isServed(kind: Kind): boolean {
    return !this.#options.notServed?.some((other) => formatGroupKind(other) === formatGroupKind(kind));
  }

  #authorize(access: Parameters<NonNullable<MemoryClusterOptions['allows']>>[0]): void {
    if (this.#options.allows?.(access) ?? true) return;
    const { verb, resource, group, namespace } = access;
    const where = namespace ? `in the namespace "${namespace}"` : 'at the cluster scope';
    const message = `User "${USER}" cannot ${verb} resource "${resource}" in API group "${group}" ${where}`;
    throw new Refusal(403, 'Forbidden', message);
  }

  /** Throws a `Refusal` for any answer but a success. `signal` ends a watch. */
  async answer(request: Request, signal: AbortSignal) {
    const store = this.#store;
    const { path, query = {} } = request;
    const served = store.kinds.filter((kind) => this.#isServed(kind));
    const document = discover(served, path);
    if (document) return { status: 200, body: document };
    const { api, group = '', namespace, plural, name: escaped, subresource } = PATH.exec(path)?.groups ?? {};
    if (!plural) throw unsupported(path);
    const name = escaped && decodeURIComponent(escaped);
    const verb = verbOf(request, name);
    const resource = subresource ? `${plural}/${subresource}` : plural;
    const access = withoutUndefined({ verb, group, resource, namespace, name });
    this.#authorize(access);
    if (subresource && subresource !== 'status') throw unsupported(resource);
    const kind = store.kindAt(`${api}/${plural}`);
    if (kind && !this.#isServed(kind)) throw new Refusal(404, 'NotFound', 'the resource is not served');

    const selects = selecting(kind, namespace, query);
    const items = kind ? store.list(kind).filter(selects) : [];
    if (verb === 'watch') return { status: 200, stream: watch(store, selects, Number(query.resourceVersion), signal) };
    if (verb === 'list') return { status: 200, body: { metadata: { resourceVersion: String(store.version) }, items } };

    const wanted = name ?? asText(dig(request.body, 'metadata', 'name'));
    const live = items.find(({ metadata }: WireObject) => metadata.name === wanted);
    const mayCreate = verb === 'create' || (request.contentType === CONTENT_TYPES.apply && !subresource);
    if (!live && !mayCreate)
      throw new Refusal(404, 'NotFound', `${plural} "${name}" not found`, { name, kind: plural });
    if (live && verb === 'get') return { status: 200, body: live };
    if (live && verb === 'delete') return { status: 200, body: remove(store, live, request) };
    if (!kind) throw unsupported(`A write of ${plural} with no descriptor`);
    if (!live) this.#authorize({ ...access, verb: 'create' });
    return { status: live ? 200 : 201, body: await write(store, { kind, namespace, live, subresource, request }) };
  }
}
