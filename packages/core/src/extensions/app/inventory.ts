import type { SurveyedObject } from '../../client/surveyed-set.ts';
import type { Target } from '../../index.ts';
import { dig, sortKeys, stringifyJson } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { groupKind, PART_OF, partOf, sha256, type AppContext } from './applyset.ts';
import type { AppRecord, InventoryEntry } from './record.ts';

const DEFAULT_MANAGER = 'perkind';

export const shortHash = (text: string): string => sha256(text).slice(0, 22);

export const digestOf = (desired: WireObject): string => shortHash(stringifyJson(sortKeys(desired)));

/** The same at every version of a kind. */
export const objectKey = (target: Target): string => `${groupKind(target)} ${target.namespace ?? ''} ${target.name}`;

export const toTarget = ({ apiVersion, kind, namespace, name }: Target): Target => ({
  apiVersion,
  kind,
  namespace,
  name,
});

const labelWriters = (live: WireObject | undefined) =>
  (live?.metadata.managedFields ?? []).flatMap(({ manager, fieldsV1 }) =>
    manager !== undefined && dig(fieldsV1, 'f:metadata', 'f:labels', `f:${PART_OF}`) ? [manager] : [],
  );

/**
 * The other field managers under which the application has deployed this object. One that does not own our label is
 * some other program by now, and one that the record does not know has only copied that label.
 */
export function formerManagers(object: SurveyedObject, { revisions }: AppRecord, entry: InventoryEntry | undefined) {
  const isKnown = (manager: string) =>
    [DEFAULT_MANAGER, entry?.writer].includes(manager) ||
    revisions.some(({ fieldManager }) => fieldManager === manager);
  return labelWriters(object.live).filter((manager) => manager !== object.fieldManager && isKnown(manager));
}

/** Whether a stored object is the very one that an entry stands for. A label alone may be a copy. */
export function isRecordedAs({ id }: AppContext, { uid, writer }: InventoryEntry, live: WireObject): boolean {
  return (
    partOf(live) === id && (live.metadata.uid === uid || (writer !== undefined && labelWriters(live).includes(writer)))
  );
}

/** An object that a deploy declares, beside what the inventory says of it. */
export class Declared {
  readonly #app: AppContext;
  readonly #before: InventoryEntry | undefined;
  readonly object: SurveyedObject;
  readonly digest: string;
  /** Whether it is as the last deploy left it, and declared alike. */
  readonly isApplied: boolean;

  constructor(app: AppContext, object: SurveyedObject, before: InventoryEntry | undefined, adopt?: readonly string[]) {
    this.#app = app;
    this.#before = before;
    this.object = object;
    this.digest = digestOf(object.desired);
    this.isApplied = before?.fingerprint !== undefined && before.fingerprint === this.#fingerprint(object.live, adopt);
  }

  /** Whether it was somebody else's, or nobody's, and no deploy has yet succeeded with it. */
  get isAdopted(): boolean {
    const { previous } = this.object;
    const isNew = partOf(previous) !== this.#app.id && previous?.metadata.uid !== this.#before?.uid;
    return previous !== undefined && (isNew || this.#before?.adopted === true);
  }

  /** The revision with which it came into the application, if it was there before that. */
  #joined(revision: number): number | undefined {
    const earlier = this.object.previous && this.#before?.joined;
    return this.isAdopted && !this.#before?.adopted ? revision : earlier;
  }

  /** What is known of it by now. Before its write, that is who is about to write it. */
  entry(revision: number, hasSucceeded = false): InventoryEntry {
    const { target, desired, written, fieldManager } = this.object;
    const { uid, fingerprint } = this.#before ?? {};
    const adopted = (this.isAdopted && !hasSucceeded) || undefined;
    const { apiVersion, kind } = desired;
    const common = {
      apiVersion,
      kind,
      namespace: target.namespace,
      name: target.name ?? '',
      revision,
      adopted,
      joined: this.#joined(revision),
    };
    if (this.isApplied && (!written || written.metadata.uid === uid)) return { ...common, uid, fingerprint };
    if (written) return { ...common, uid: written.metadata.uid, fingerprint: this.#fingerprint(written) };
    // A run that was killed may have created it.
    const { previous } = this.object;
    const isOurs = previous && this.#before && isRecordedAs(this.#app, this.#before, previous);
    return { ...common, uid: isOurs ? previous.metadata.uid : uid, writer: fieldManager };
  }

  #fingerprint(stored: WireObject | undefined, adopt?: readonly string[]): string | undefined {
    const state = stored && this.object.appliedState(stored, adopt);
    return state === undefined ? undefined : shortHash(this.digest + stringifyJson(state));
  }
}
