import { anySignal } from '../util/time.ts';
import { DESCRIPTOR_FORMAT } from '../util/descriptor.ts';
import { SharedLookups } from '../util/shared-lookups.ts';
import type { Transport } from '../connection/transport.ts';
import { ApiError, KindNotServedError, NotFoundError } from '../util/errors.ts';
import { asList, asText, dig, type JsonObject } from '../util/json.ts';
import { apiPath, formatApiVersion, splitApiVersion, type Kind, type KindInfo } from '../schema/kind.ts';
import type { Catalog } from '../spec/openapi.ts';
import type { Target } from '../util/text.ts';
import { poll } from '../util/retry.ts';
import { plainError, parseStatus } from './status-errors.ts';
import { matchesKind, notServed, onlyKind, parseResourceList, type ServedKinds } from './served-kinds.ts';

/** A descriptor that knows no fields: enough to address and apply a kind, without fetching megabytes of schema. */
export const withoutSchema = (info: KindInfo): Kind => ({
  ...info,
  format: DESCRIPTOR_FORMAT,
  versions: [info.version],
  casing: 'wire',
  schema: { root: '', definitions: {} },
});

/** What the cluster serves. Answers are kept, and asked for again when they lack what is wanted. */
export class Discovery {
  readonly #transport: Transport;
  readonly #kinds = new SharedLookups<KindInfo[]>();
  readonly #everything = new SharedLookups<ServedKinds>();
  readonly #documents = new SharedLookups<JsonObject | undefined>();

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  /** The JSON at a path, or undefined if there is none. */
  async read(path: string, retries?: number, signal?: AbortSignal): Promise<JsonObject | undefined> {
    const reply = await this.#transport.send({ method: 'GET', path, retries, signal });
    if (reply.status >= 300 && reply.status !== 404) throw plainError({ kind: `GET ${path}` }, parseStatus(reply));
    return reply.status === 404 ? undefined : reply.body;
  }

  /** Every served apiVersion, each group's preferred one first. */
  async apiVersions(signal?: AbortSignal): Promise<string[]> {
    const [core, named] = await Promise.all(['/api', '/apis'].map((path) => this.read(path, undefined, signal)));
    if (!core)
      throw new ApiError(
        { kind: 'GET /api' },
        { code: 404 },
        `HTTP 404; is ${this.#transport.url.href} a Kubernetes API server?`,
      );
    const entries = asList(named?.groups).flatMap((group) => [
      dig(group, 'preferredVersion'),
      ...asList(dig(group, 'versions')),
    ]);
    return [
      ...new Set(
        [...asList(core.versions), ...entries.map((entry) => dig(entry, 'groupVersion'))].flatMap(
          (name) => asText(name) ?? [],
        ),
      ),
    ];
  }

  /** The kind that an object names. A kind of the core group needs no apiVersion, whatever else has its name. */
  async find(target: Target, byOtherNames = false, signal?: AbortSignal): Promise<KindInfo> {
    const isMeant = (info: KindInfo) => matchesKind(target, info, byOtherNames);
    const { apiVersion = 'v1' } = target;
    if (/^(v1|[\w.-]+\/\w[\w-]*)$/.test(apiVersion)) {
      const found = (await this.kindsAt(apiVersion, signal, isMeant)).find(isMeant);
      if (found) return found;
    }
    const everything = await this.allKinds(signal, isMeant);
    const found = onlyKind(target, everything.served.filter(isMeant));
    if (!found) throw notServed(target, everything);
    return found;
  }

  /** The kinds of one apiVersion. They are read again if none is wanted, except in the core group, which has no CRDs. */
  kindsAt(apiVersion: string, signal?: AbortSignal, isWanted?: (info: KindInfo) => boolean): Promise<KindInfo[]> {
    const suffices = (kinds: KindInfo[]) => !isWanted || apiVersion === 'v1' || kinds.some(isWanted);
    return this.#kinds.get(apiVersion, (shared) => this.#readKinds(apiVersion, undefined, shared), signal, suffices);
  }

  /** The kinds of every group. They are read again if none is wanted. */
  allKinds(signal: AbortSignal | undefined, isWanted: (info: KindInfo) => boolean): Promise<ServedKinds> {
    const suffices = ({ served }: ServedKinds) => served.some(isWanted);
    return this.#everything.get('', (shared) => this.#readEverything(shared), signal, suffices);
  }

  /** The error for a 404 that names no object. */
  async explainMissing(kind: KindInfo, target: Target, subresource?: string, signal?: AbortSignal): Promise<Error> {
    this.#kinds.clear();
    const everything = await this.allKinds(signal, () => false);
    const same = everything.served.find(
      (info) => info.kind === kind.kind && formatApiVersion(info) === formatApiVersion(kind),
    );
    if (!same) return notServed(target, everything);
    const lacking = subresource && !same.subresources.includes(subresource);
    const cause = lacking
      ? ` with a ${subresource} subresource`
      : ' at the path that its package has; if its definition changed, regenerate';
    return new KindNotServedError(target, [formatApiVersion(same)], cause);
  }

  /** The cluster's schemas of one kind. */
  async fetchCatalog(kind: Pick<KindInfo, 'group' | 'version' | 'kind'>, signal?: AbortSignal): Promise<Catalog> {
    const read = (path: string) => this.#documents.get(path, (shared) => this.read(path, undefined, shared), signal);
    const [{ catalogFromDocument }, { narrowedTo }, document] = await Promise.all([
      import('../spec/catalog.ts'),
      import('../spec/narrow.ts'),
      read(`/openapi/v3${apiPath(kind)}`).then((found) => found ?? read('/openapi/v2')),
    ]);
    return catalogFromDocument(narrowedTo(document ?? {}, kind.kind));
  }

  /** The full descriptor of a served kind. */
  async describe(info: KindInfo, signal?: AbortSignal): Promise<Kind> {
    const { compileKind } = await import('../spec/compile.ts');
    const look = async () => {
      const { kinds, definitions } = await this.fetchCatalog(info, signal);
      const found = kinds.find((kind) => kind.kind === info.kind && formatApiVersion(kind) === formatApiVersion(info));
      if (!found) this.#documents.clear();
      return found && compileKind({ ...found, ...info }, definitions);
    };
    // A new CRD is served a moment before its schema is published.
    const described = await poll(look, { tries: 10, interval: (tries) => (tries - 1) * 100, signal });
    if (described) return described;
    throw new NotFoundError(
      { kind: info.kind },
      { code: 404 },
      `the cluster publishes no OpenAPI schema for it at ${formatApiVersion(info)}`,
    );
  }

  /** For when a CRD has changed. */
  forget(): void {
    for (const answers of [this.#kinds, this.#everything, this.#documents]) answers.clear();
  }

  async #readKinds(apiVersion: string, retries: number | undefined, signal: AbortSignal): Promise<KindInfo[]> {
    return parseResourceList(apiVersion, await this.read(apiPath(splitApiVersion(apiVersion)), retries, signal));
  }

  /** One broken aggregated API does not hide the rest. */
  async #readEverything(signal: AbortSignal): Promise<ServedKinds> {
    const apiVersions = await this.apiVersions(signal);
    const answers = await Promise.allSettled(
      apiVersions.map((apiVersion) => this.#readKinds(apiVersion, 1, anySignal(signal))),
    );
    return {
      served: answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : [])),
      unreadable: apiVersions.filter((_, index) => answers[index]?.status === 'rejected'),
    };
  }
}
