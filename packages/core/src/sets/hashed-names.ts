import type { Kind } from '../schema/kind.ts';
import { renameReferences, type Reference } from '../schema/references.ts';
import { DEPENDS_ON, formatDependency, parseDependency, readAnnotation } from '../util/annotations.ts';
import { dig, isList, isObject, omit } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';

/** The ConfigMaps and Secrets of a set that have got a hash in their name, and the references to their plain names. */
export class HashedNames {
  readonly #objects = new Map<string, WireObject>();
  readonly #names = new Set<string>();

  get isEmpty(): boolean {
    return !this.#names.size;
  }

  add(name: string, hashed: WireObject): void {
    this.#names.add(name);
    this.#objects.set(`${hashed.kind} ${hashed.metadata.namespace} ${name}`, hashed);
  }

  /** Changes the object in place. Its schema, which may have to be fetched, is asked for only if it holds such a name. */
  async rewrite(object: WireObject, describe: () => Promise<Kind | undefined>): Promise<void> {
    if (!this.#names.size) return;
    const rename = (reference: Reference) => this.#rename(reference, object.metadata.namespace);
    const dependsOn = readAnnotation(object, DEPENDS_ON)?.replaceAll(/[^,\s]+/g, (entry) => {
      const wanted = parseDependency(entry);
      if (!wanted || wanted.group || (wanted.kind !== 'ConfigMap' && wanted.kind !== 'Secret')) return entry;
      return formatDependency({ ...wanted, name: rename({ ...wanted, kinds: [wanted.kind] }) });
    });
    if (dependsOn) object.metadata.annotations = { ...object.metadata.annotations, [DEPENDS_ON]: dependsOn };
    const kind = this.#holdsName(omit(object, ['metadata'])) && (await describe());
    if (kind) renameReferences(kind.schema, object, rename);
  }

  #rename({ kinds, name, namespace, key = '' }: Reference, own: string | undefined): string {
    const found = kinds.flatMap((kind) => this.#objects.get(`${kind} ${namespace ?? own} ${name}`) ?? []);
    const hasKey = (object: WireObject) => (dig(object, 'data', key) ?? dig(object, 'binaryData', key)) !== undefined;
    const [meant, other] = kinds.length > 1 ? found.filter(hasKey) : found;
    return (other ? undefined : meant?.metadata.name) ?? name;
  }

  #holdsName(value: unknown): boolean {
    if (typeof value === 'string') return this.#names.has(value);
    return (isObject(value) || isList(value)) && Object.values(value).some((inner) => this.#holdsName(inner));
  }
}
