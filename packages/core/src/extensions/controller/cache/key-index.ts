import type { View } from './view.ts';

/** The keys of a view's objects, by some values of theirs. */
export class KeyIndex {
  readonly #keys = new Map<string, Set<string>>();
  readonly #values = new Map<string, readonly string[]>();

  constructor(view: View, valuesAt: (key: string) => readonly string[]) {
    const onChange = (key: string) => this.#set(key, valuesAt(key));
    view.keys().forEach(onChange);
    view.listen({ onChange });
  }

  keysWith(value: string): string[] {
    return [...(this.#keys.get(value) ?? [])];
  }

  count(value: string): number {
    return this.#keys.get(value)?.size ?? 0;
  }

  #set(key: string, values: readonly string[]): void {
    for (const value of this.#values.get(key) ?? []) {
      const keys = this.#keys.get(value);
      if (keys?.delete(key) && !keys.size) this.#keys.delete(value);
    }
    for (const value of values) this.#keys.set(value, (this.#keys.get(value) ?? new Set<string>()).add(key));
    if (values.length) this.#values.set(key, values);
    else this.#values.delete(key);
  }
}
