import { checkFences } from './fence.ts';
import { abortable } from './time.ts';

interface Lookup<Value> {
  answer: Promise<Value>;
  cancel: AbortController;
  callers: number;
  isDone: boolean;
}

type Load<Value> = (signal: AbortSignal) => Promise<Value>;

/** Answers by key. Concurrent callers share one look-up, which is cancelled when the last of them has aborted. */
export class SharedLookups<Value> {
  readonly #lookups = new Map<string, Lookup<Value>>();

  /** A failure is not kept. An earlier answer that does not suffice is asked for again, once. */
  async get(
    key: string,
    load: Load<Value>,
    signal?: AbortSignal,
    suffices?: (value: Value) => boolean,
  ): Promise<Value> {
    const earlier = this.#lookups.get(key);
    // A look-up has a signal of its own, without the fences of this one.
    checkFences(signal);
    if (!earlier) signal?.throwIfAborted();
    const value = await this.#join(key, earlier ?? this.#start(key, load), signal);
    if (!earlier || !suffices || suffices(value)) return value;
    this.#forget(key, earlier);
    return this.get(key, load, signal);
  }

  clear(): void {
    this.#lookups.clear();
  }

  #start(key: string, load: Load<Value>): Lookup<Value> {
    const cancel = new AbortController();
    const lookup = { answer: load(cancel.signal), cancel, callers: 0, isDone: false };
    this.#lookups.set(key, lookup);
    lookup.answer.then(
      () => (lookup.isDone = true),
      () => this.#forget(key, lookup),
    );
    return lookup;
  }

  async #join(key: string, lookup: Lookup<Value>, signal: AbortSignal | undefined): Promise<Value> {
    if (lookup.isDone) return lookup.answer;
    lookup.callers++;
    try {
      return await abortable(lookup.answer, signal);
    } finally {
      if (--lookup.callers === 0 && !lookup.isDone) {
        this.#forget(key, lookup);
        lookup.cancel.abort();
      }
    }
  }

  #forget(key: string, lookup: Lookup<Value>): void {
    if (this.#lookups.get(key) === lookup) this.#lookups.delete(key);
  }
}
