import { apiPath, formatApiVersion, splitApiVersion, type Kind } from '../schema/kind.ts';
import { sha256 } from '../util/digest.ts';
import { ConfigError } from '../util/errors.ts';
import { asText, dig } from '../util/json.ts';
import { withMetadata, type WireObject } from '../util/object.ts';
import { foldStringData } from '../util/secrets.ts';
import { isSecret } from '../util/secret-keys.ts';
import { describeTarget } from '../util/text.ts';
import { asCreated, withDefaults } from './admit.ts';

export interface Change {
  before: WireObject | undefined;
  after: WireObject | undefined;
  version: number;
}

/** An apply that is meant only to create has the resourceVersion 1. */
const FIRST_VERSION = 2;

const keyOf = ({ apiVersion, kind, metadata }: WireObject) =>
  JSON.stringify([apiVersion, kind, metadata.namespace, metadata.name]);

/** The same in each test, so that children from one still belong to their owner in the next. */
const uidFor = (object: WireObject) =>
  Buffer.from(sha256(keyOf(object)), 'base64url')
    .toString('hex', 0, 16)
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

/** Enough for the few kinds that perkind reads with no descriptor of the caller's. */
function guessKind({ apiVersion, kind, metadata }: WireObject): Kind {
  const names = { ...splitApiVersion(apiVersion), kind, plural: `${kind.toLowerCase()}s` };
  const described = { format: 1, versions: [], casing: 'wire', schema: { root: '', definitions: {} } } as const;
  return { ...names, ...described, namespaced: Boolean(metadata.namespace), verbs: ['get', 'list'], subresources: [] };
}

/** The objects, and the kinds that are known so far. It learns a kind from its first use, as only a descriptor has a schema. */
export class Store {
  readonly #kinds = new Map<string, Kind>();
  readonly #objects = new Map<string, WireObject>();
  /** Those that were given, until their kind is known. */
  #given: WireObject[];
  readonly changes: Change[] = [];
  readonly listeners = new Set<(change: Change) => void>();

  constructor(objects: Iterable<object>) {
    this.#given = Array.from(objects, (object) => {
      if (asText(dig(object, 'apiVersion')) && asText(dig(object, 'kind')) && asText(dig(object, 'metadata', 'name')))
        return structuredClone(object) as WireObject;
      throw new ConfigError('Each object needs an apiVersion, a kind and a metadata.name; give what define returns');
    });
  }

  get version(): number {
    return FIRST_VERSION + this.changes.length;
  }

  get kinds(): Kind[] {
    return [...this.#kinds.values()];
  }

  get all(): WireObject[] {
    return [...this.#objects.values(), ...this.#given];
  }

  /** Gives the best descriptor that it has of this kind. */
  learn(kind: Kind): Kind {
    const path = `${apiPath(kind)}/${kind.plural}`;
    const known = this.#kinds.get(path);
    if (known?.schema.root) return known;
    const learnt: Kind = { ...kind, casing: 'wire' };
    this.#kinds.set(path, learnt);
    const { ours = [], others = [] } = Object.groupBy(this.#given, (object) =>
      object.apiVersion === formatApiVersion(kind) && object.kind === kind.kind ? 'ours' : 'others',
    );
    this.#given = others;
    for (const object of ours) this.#seed(learnt, object);
    return learnt;
  }

  #seed(kind: Kind, given: WireObject): void {
    const namespace = kind.namespaced ? given.metadata.namespace || 'default' : undefined;
    const placed = withMetadata(given, { namespace });
    const target = { kind: kind.kind, namespace, name: given.metadata.name };
    if (this.#objects.has(keyOf(placed))) throw new ConfigError(`${describeTarget(target)} is given twice`);
    const created = asCreated(kind, withDefaults(kind, isSecret(kind) ? foldStringData(placed, target) : placed));
    this.put(undefined, withMetadata(created, { uid: uidFor(placed), ...placed.metadata }));
  }

  /** Undefined for a kind of which it has neither a descriptor nor an object. */
  kindAt(path: string): Kind | undefined {
    const isThere = (kind: Kind) => `${apiPath(kind)}/${kind.plural}` === path;
    const guessed = this.#given.map(guessKind).find(isThere);
    return this.#kinds.get(path) ?? (guessed && this.learn({ ...guessed, namespaced: path !== '/api/v1/namespaces' }));
  }

  list(kind: Kind): WireObject[] {
    return [...this.#objects]
      .filter(([, object]) => object.apiVersion === formatApiVersion(kind) && object.kind === kind.kind)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, object]) => object);
  }

  /** One that is being deleted goes with its last finalizer. */
  put(before: WireObject | undefined, object: WireObject): WireObject {
    const after = withMetadata(object, { resourceVersion: String(this.version + 1) });
    const isGone = after.metadata.deletionTimestamp && !after.metadata.finalizers?.length;
    if (isGone) this.#objects.delete(keyOf(after));
    else this.#objects.set(keyOf(after), after);
    const change = { before, after: isGone ? undefined : after, version: this.version + 1 };
    this.changes.push(change);
    for (const listener of this.listeners) listener(change);
    return after;
  }
}
