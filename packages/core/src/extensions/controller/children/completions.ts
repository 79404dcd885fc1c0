// The record, on an owner, of its Jobs with `once` that have completed. It holds nothing but hashes.
import { NotFoundError, ValidationError } from '../../../index.ts';
import { readAnnotation } from '../../../util/annotations.ts';
import { asObject, isList, parseJson, stringifyJson, type JsonObject } from '../../../util/json.ts';
import { withMetadata, type WireObject } from '../../../util/object.ts';
import { formatPath } from '../../../util/text.ts';
import type { Caches } from '../reconcile/caches.ts';
import { toTarget } from './owners.ts';
import { toKey } from '../cache/store.ts';

const RECORD = 'perkind.dev/completed-jobs';
const VERSION = 1;
/** How many of the last completions stay, whether or not their Jobs are still declared. */
const KEPT = 1000;
/** About half of the room that an object has for annotations. */
const MAX_COMPLETIONS = 5000;

const refusal = (owner: WireObject, message: string) =>
  new ValidationError(toTarget(owner), [{ path: formatPath(['metadata', 'annotations', RECORD]), message }]);

function parse(text: string): JsonObject {
  try {
    return asObject(parseJson(text));
  } catch {
    return {};
  }
}

/** Oldest first. A record that came with a copy of another object says nothing of this one. */
function completionsOf(owner: WireObject): readonly unknown[] {
  const text = readAnnotation(owner, RECORD);
  if (text === undefined) return [];
  const { version, uid, runs } = parse(text);
  if (typeof uid === 'string' && uid !== owner.metadata.uid) return [];
  if (version === VERSION && uid && isList(runs)) return runs;
  throw refusal(
    owner,
    'is damaged, or from a newer release of perkind, so no Job with `once` is started. Upgrade, or remove it to run them all again',
  );
}

function withCompletions(owner: WireObject, runs: readonly unknown[]): WireObject {
  const record = stringifyJson({ version: VERSION, uid: owner.metadata.uid, runs });
  return withMetadata(owner, { annotations: { ...owner.metadata.annotations, [RECORD]: record } });
}

export class Completions {
  readonly #caches: Caches;
  readonly #owner: WireObject;
  readonly #signal: AbortSignal;

  constructor(caches: Caches, owner: WireObject, signal: AbortSignal) {
    this.#caches = caches;
    this.#owner = owner;
    this.#signal = signal;
  }

  async has(run: string): Promise<boolean> {
    return completionsOf(await this.#cached()).includes(run);
  }

  /** Asks the server, as the cache of Jobs may be ahead of that of their owners. Throws if the run could not be recorded. */
  async mayStart(run: string): Promise<boolean> {
    const object = await this.#caches.primary.client.readAgain(this.#owner, this.#signal);
    if (!object)
      throw new NotFoundError(toTarget(this.#owner), { code: 404, reason: 'NotFound' }, 'it has been deleted');
    const runs = completionsOf(object);
    if (runs.includes(run)) return false;
    if (runs.length < MAX_COMPLETIONS) return true;
    throw refusal(object, `is full, at ${MAX_COMPLETIONS} completions; declare fewer Jobs with \`once\``);
  }

  async add(run: string): Promise<void> {
    await this.#change((runs) => (runs.includes(run) ? runs : [...runs, run]));
  }

  /** Forgets the old completions that are not `declared`. */
  async trim(declared: ReadonlySet<unknown>): Promise<void> {
    await this.#change((runs) => runs.filter((run, index) => index >= runs.length - KEPT || declared.has(run)));
  }

  async #cached(): Promise<WireObject> {
    const { metadata } = this.#owner;
    const cached = await this.#caches.readPrimary(toKey(metadata), this.#signal);
    return cached && cached.metadata.uid === metadata.uid ? cached : this.#owner;
  }

  /** `change` only adds or only removes. If it does neither, no request is made. */
  async #change(change: (runs: readonly unknown[]) => readonly unknown[]): Promise<void> {
    function changeOwner(owner: JsonObject) {
      const before = completionsOf(owner as WireObject);
      const after = change(before);
      return after.length === before.length ? owner : withCompletions(owner as WireObject, after);
    }
    const live = await this.#cached();
    if (changeOwner(live) === live) return;
    const { name = '', namespace } = live.metadata;
    // Under a field manager of its own, no apply takes the record off.
    const fieldManager = `${this.#caches.fieldManager}-once`;
    const options = { live, strategy: 'patch', fieldManager, signal: this.#signal } as const;
    await this.#caches.primary.client.wireApi.update({ name, namespace }, changeOwner, options);
  }
}
