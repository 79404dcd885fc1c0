import { sleep } from '../connection/backoff.ts';
import type { Transport } from '../connection/transport.ts';
import { ApiError, KindNotServedError, NotFoundError, ValidationError } from '../errors.ts';
import { asList, asText, dig, type JsonObject } from '../json.ts';
import {
  apiRootOf,
  apiVersionOf,
  DESCRIPTOR_FORMAT,
  splitApiVersion,
  type Kind,
  type KindFacts,
} from '../schema/kind.ts';
import type { Catalog } from '../spec/openapi.ts';
import { didYouMean, type Target } from '../wording.ts';
import { plainError, statusOf } from './refusals.ts';

interface ApiResource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs?: string[];
  shortNames?: string[];
}

/** What kubectl and Ansible also call a kind: its plural, its lower case and its short names. */
const otherNames = new WeakMap<KindFacts, string[]>();

/** A descriptor that knows no fields: enough to address and apply a kind, without fetching megabytes of schema. */
export const withoutSchema = (facts: KindFacts): Kind => ({
  ...facts,
  format: DESCRIPTOR_FORMAT,
  versions: [facts.version],
  casing: 'wire',
  schema: { root: '', definitions: {} },
});

/** What the cluster serves. Answers are kept, and asked for again when they lack what is wanted. */
export class Discovery {
  readonly #transport: Transport;
  readonly #kinds = new Map<string, Promise<KindFacts[]>>();
  readonly #documents = new Map<string, Promise<JsonObject | undefined>>();

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  /** The JSON at a path, or undefined if there is none. */
  async read(path: string, retries?: number): Promise<JsonObject | undefined> {
    const reply = await this.#transport.send({ method: 'GET', path, retries });
    if (reply.status >= 300 && reply.status !== 404) throw plainError({ kind: `GET ${path}` }, statusOf(reply));
    return reply.status === 404 ? undefined : reply.body;
  }

  /** Every served apiVersion, each group's preferred one first. */
  async apiVersions(): Promise<string[]> {
    const [core, named] = await Promise.all([this.read('/api'), this.read('/apis')]);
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

  /** The kind that an object names. Its apiVersion may be whole, lack its group, or be absent. */
  async find(target: Target, byOtherNames = false): Promise<KindFacts> {
    const { apiVersion, kind } = target;
    const isNamed = (facts: KindFacts) =>
      facts.kind === kind || (byOtherNames && otherNames.get(facts)?.includes(kind.toLowerCase()));
    if (apiVersion && /^([\w.-]+\/)?\w[\w-]*$/.test(apiVersion) && (apiVersion.includes('/') || apiVersion === 'v1')) {
      const inVersion = async () =>
        (await remember(this.#kinds, apiVersion, () => this.#readKinds(apiVersion))).find(isNamed);
      const wasCached = this.#kinds.has(apiVersion);
      const found =
        (await inVersion()) ?? (wasCached && this.#kinds.delete(apiVersion) ? await inVersion() : undefined);
      if (found) return found;
    }
    const { served, unreadable } = await this.#readEverything();
    const matching = served.filter((facts) => isNamed(facts) && (!apiVersion || apiVersion === facts.version));
    const [first] = matching;
    if (!first) throw notServed(target, served, unreadable);
    // `extensions` only ever held older copies of other groups' kinds.
    const current = matching.filter(({ group }) => group !== 'extensions');
    if (first.group === '' || new Set(current.map(({ group }) => group)).size <= 1) return current[0] ?? first;
    throw new ValidationError(target, [
      { path: 'apiVersion', message: `must be given in full, as one of ${current.map(apiVersionOf).join(', ')}` },
    ]);
  }

  /** The error for a 404 that names no object. */
  async explainMissing(kind: KindFacts, target: Target, subresource?: string): Promise<Error> {
    const { served, unreadable } = await this.#readEverything();
    const same = served.find((facts) => facts.kind === kind.kind && apiVersionOf(facts) === apiVersionOf(kind));
    if (!same) return notServed(target, served, unreadable);
    const lacking = subresource && !same.subresources.includes(subresource);
    const cause = lacking
      ? ` with a ${subresource} subresource`
      : ' at the path that its package has; if its definition changed, regenerate';
    return new KindNotServedError(target, [apiVersionOf(same)], cause);
  }

  /** The cluster's schemas of one kind. */
  async catalogOf(kind: Pick<KindFacts, 'group' | 'version' | 'kind'>): Promise<Catalog> {
    const read = (path: string) => remember(this.#documents, path, () => this.read(path));
    const [{ catalogOfDocument }, { narrowedTo }, document] = await Promise.all([
      import('../spec/catalog.ts'),
      import('../spec/narrow.ts'),
      read(`/openapi/v3${apiRootOf(kind)}`).then((found) => found ?? read('/openapi/v2')),
    ]);
    return catalogOfDocument(narrowedTo(document ?? {}, kind.kind));
  }

  /** The full descriptor of a served kind. */
  async describe(facts: KindFacts): Promise<Kind> {
    const { compileKind } = await import('../spec/compile.ts');
    // A new CRD is served a moment before its schema is published.
    for (let attempt = 0; attempt < 10; attempt++) {
      const { kinds, definitions } = await this.catalogOf(facts);
      const found = kinds.find((kind) => kind.kind === facts.kind && apiVersionOf(kind) === apiVersionOf(facts));
      if (found) return compileKind({ ...found, ...facts }, definitions);
      this.forgetSchemas();
      await sleep(attempt * 100);
    }
    throw new NotFoundError(
      { kind: facts.kind },
      { code: 404 },
      `the cluster publishes no OpenAPI schema for it at ${apiVersionOf(facts)}`,
    );
  }

  /** For when a CRD has changed. */
  forgetSchemas(): void {
    this.#documents.clear();
  }

  async #readKinds(apiVersion: string, retries?: number): Promise<KindFacts[]> {
    const groupVersion = splitApiVersion(apiVersion);
    const resources = asList((await this.read(apiRootOf(groupVersion), retries))?.resources) as ApiResource[];
    const subresourcesOf = (plural: string) =>
      resources.flatMap(({ name }) => (name.startsWith(`${plural}/`) ? name.slice(plural.length + 1) : []));
    return resources
      .filter(({ name }) => !name.includes('/'))
      .map(({ name, kind, namespaced, verbs, shortNames }) => {
        const facts = {
          ...groupVersion,
          kind,
          plural: name,
          namespaced,
          verbs: verbs ?? [],
          subresources: subresourcesOf(name),
        };
        otherNames.set(facts, [name, kind.toLowerCase(), ...(shortNames ?? [])]);
        return facts;
      })
      .sort((a, b) => b.verbs.length - a.verbs.length);
  }

  /** One broken aggregated API does not hide the rest. */
  async #readEverything(): Promise<{ served: KindFacts[]; unreadable: string[] }> {
    const apiVersions = await this.apiVersions();
    const answers = await Promise.allSettled(apiVersions.map((apiVersion) => this.#readKinds(apiVersion, 1)));
    return {
      served: answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : [])),
      unreadable: apiVersions.filter((_, index) => answers[index]?.status === 'rejected'),
    };
  }
}

/** Shares one look-up among concurrent callers, and forgets one that failed. */
export function remember<Value>(
  cache: Map<string, Promise<Value>>,
  key: string,
  load: () => Promise<Value>,
): Promise<Value> {
  const known = cache.get(key);
  if (known) return known;
  const loading = load();
  cache.set(key, loading);
  loading.catch(() => cache.delete(key));
  return loading;
}

function notServed(target: Target, served: KindFacts[], unreadable: string[]): KindNotServedError {
  const versions = served.filter(({ kind }) => kind === target.kind).map(apiVersionOf);
  const remedy = versions.length
    ? `; it serves it at ${versions.join(', ')}`
    : didYouMean(
        target.kind,
        served.map(({ kind }) => kind),
      ) || '; if it is a custom resource, install its CRD first';
  return new KindNotServedError(
    target,
    versions,
    remedy + (unreadable.length ? ` (could not read ${unreadable.join(', ')})` : ''),
  );
}
