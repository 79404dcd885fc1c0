import { isMetBy, type Requirement } from '../../../util/label-selector.ts';
import { KeyIndex } from './key-index.ts';
import { fromKey } from './store.ts';
import type { View } from './view.ts';

/** No label's name has a colon or an equals sign, so these never collide. */
const inNamespace = (namespace = '') => `:${namespace}`;
const withValue = (label: string, value: string) => `${label}=${value}`;

/** The index entries of which a match must have one. Undefined if the requirement is met without its label. */
function entriesFor({ key, operator, values }: Requirement): string[] | undefined {
  if (operator === 'in') return [...new Set(values)].map((value) => withValue(key, value));
  return operator === 'notin' || operator === 'absent' ? undefined : [key];
}

/** Finds a view's objects by namespace and labels, without parsing any. */
export class LabelIndex {
  readonly #view: View;
  readonly #index: KeyIndex;

  constructor(view: View) {
    this.#view = view;
    this.#index = new KeyIndex(view, (key) => {
      const entry = view.entryAt(key);
      if (!entry) return [];
      const labels = Object.entries(entry.labels ?? {}).flatMap(([label, value]) => [label, withValue(label, value)]);
      return [inNamespace(fromKey(key).namespace), ...labels];
    });
  }

  /** The keys that match, in order. With no namespace, in all. */
  select(namespace: string | undefined, requirements: Requirement[]): string[] {
    const size = (entries: string[]) => entries.reduce((sum, entry) => sum + this.#index.count(entry), 0);
    const [narrowest] = [namespace ? [inNamespace(namespace)] : undefined, ...requirements.map(entriesFor)]
      .filter((entries) => entries !== undefined)
      .sort((a, b) => size(a) - size(b));
    const candidates = narrowest?.flatMap((entry) => this.#index.keysWith(entry)) ?? this.#view.keys();
    return candidates
      .filter((key) => !namespace || fromKey(key).namespace === namespace)
      .filter((key) => requirements.every((one) => isMetBy(one, this.#view.entryAt(key)?.labels)))
      .sort();
  }
}
