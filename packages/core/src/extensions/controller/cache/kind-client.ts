import { NotFoundError, toSnake, toWire } from '../../../index.ts';
import type { Api, ApiOptions, Cluster, Kind, Ref, RequestOptions, Selection } from '../../../index.ts';
import { assertDescriptor } from '../../../util/descriptor.ts';
import { ConfigError } from '../../../util/errors.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { pathSegment } from '../../../util/reference.ts';
import { selectorText } from '../../../util/selector-text.ts';
import { formatApiVersion } from '../../../spec.ts';

const METADATA_LIST = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1, application/json';

/** A selection, checked and with its defaults. With no namespace, it is of the whole cluster. */
export interface Scope {
  namespace?: string | undefined;
  labelSelector?: string | undefined;
  fieldSelector?: string | undefined;
  metadataOnly?: boolean | undefined;
}

/** The client for one kind, for code that keeps objects in wire names and shows them in the kind's casing. */
export class KindClient {
  readonly #cluster: Cluster;
  readonly #options: ApiOptions;
  readonly kind: Kind;
  /** Answers in the kind's casing. */
  readonly api: Api<JsonObject>;
  /** Answers in wire names. */
  readonly wireApi: Api<JsonObject>;

  constructor(cluster: Cluster, kind: Kind, options: ApiOptions = {}) {
    assertDescriptor(kind);
    this.#cluster = cluster;
    this.#options = options;
    this.kind = kind;
    this.api = cluster.api(kind as Kind<JsonObject>, options);
    this.wireApi =
      kind.casing === 'wire' ? this.api : cluster.api({ ...(kind as Kind<JsonObject>), casing: 'wire' }, options);
  }

  /** A stored object in the kind's casing. */
  show(object: WireObject): JsonObject {
    return this.kind.casing === 'snake' ? toSnake(this.kind, object) : object;
  }

  /** An answer of `api` in wire names. Of a custom resource only the metadata is converted, as its keys may be free-form. */
  fromAnswer(object: JsonObject): WireObject {
    if (this.kind.casing === 'wire') return object as WireObject;
    const { api_version, kind, metadata } = object;
    return toWire(this.kind, this.kind.custom ? { api_version, kind, metadata } : object) as WireObject;
  }

  /** Throws for a name that no object can have. */
  address({ name, namespace }: Ref): Ref {
    return { name: pathSegment(this.#target, 'name', name), namespace: this.#namespaceFor(namespace) };
  }

  scope(selection: Selection & Pick<Scope, 'metadataOnly'>): Scope {
    const { namespace, allNamespaces, metadataOnly } = selection;
    if (allNamespaces && namespace) throw new ConfigError('Give `namespace` or `allNamespaces`, not both');
    return {
      namespace: allNamespaces ? undefined : this.#namespaceFor(namespace),
      labelSelector: selectorText(selection.labelSelector, 'label'),
      fieldSelector: selectorText(selection.fieldSelector, 'field'),
      metadataOnly,
    };
  }

  /** One object of a scope. It lists, as a list says as of which resourceVersion an object is absent, and a get does not. */
  async findIn({ labelSelector, fieldSelector }: Scope, { name, namespace }: Ref, signal: AbortSignal) {
    const byName = selectorText({ 'metadata.name': name }, 'field');
    const scope = {
      namespace: this.#namespaceFor(namespace),
      labelSelector,
      fieldSelector: fieldSelector ? `${fieldSelector},${byName}` : byName,
    };
    const { items, resourceVersion } = await this.#list(scope, { signal });
    // The items of built-in kinds come without apiVersion and kind.
    return { object: items[0] && { ...this.#target, ...items[0] }, resourceVersion };
  }

  /** What the server has of an object now. Undefined if it has gone, or its deletion has begun since. */
  async readAgain({ metadata }: WireObject, signal: AbortSignal): Promise<WireObject | undefined> {
    const { name = '', namespace, uid, deletionTimestamp } = metadata;
    const { object } = await this.findIn({}, { name, namespace }, signal);
    const isSame = object?.metadata.uid === uid && object?.metadata.deletionTimestamp === deletionTimestamp;
    return isSame ? object : undefined;
  }

  /** An aggregated API may give whole objects. */
  listMetadata(scope: Scope, signal: AbortSignal) {
    return this.#list(scope, { accept: METADATA_LIST, signal });
  }

  /** In one request. `api.list` would go on to read all of discovery, to explain an absence. */
  async isServed({ namespace }: Scope, signal: AbortSignal): Promise<boolean> {
    try {
      await this.#list({ namespace }, { accept: METADATA_LIST, query: { limit: 1 }, signal });
      return true;
    } catch (error) {
      if (error instanceof NotFoundError) return false;
      throw error;
    }
  }

  /** With the resourceVersion of the list, which `api.list` does not tell. */
  async #list({ namespace, labelSelector, fieldSelector }: Scope, options: RequestOptions) {
    const { group, plural } = this.kind;
    const place = namespace ? `namespaces/${encodeURIComponent(namespace)}/` : '';
    const { items, metadata } = await this.#cluster.request<WireObject & { items?: WireObject[] | null }>(
      `/${group ? 'apis' : 'api'}/${this.#target.apiVersion}/${place}${plural}`,
      { ...this.#options, ...options, query: { ...options.query, labelSelector, fieldSelector } },
    );
    return { items: items ?? [], resourceVersion: metadata.resourceVersion };
  }

  get #target() {
    return { apiVersion: formatApiVersion(this.kind), kind: this.kind.kind };
  }

  #namespaceFor(given: string | undefined): string | undefined {
    if (!this.kind.namespaced) return undefined;
    const isGiven = given !== undefined && given !== null && given !== '';
    return pathSegment(this.#target, 'namespace', isGiven ? given : this.#cluster.namespace);
  }
}
