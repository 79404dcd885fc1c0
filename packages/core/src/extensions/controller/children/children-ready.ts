// The Ready condition of an owner, from the states of its children.
import { ConfigError, readinessOf, type Kind, type ObjectReadiness } from '../../../index.ts';
import { formatGroupKind } from '../../../spec.ts';
import { asObject, asText, dig, type JsonObject } from '../../../util/json.ts';
import { describeTarget } from '../../../util/text.ts';
import { isMetBy, parseLabelSelector } from '../../../util/label-selector.ts';
import type { Caches } from '../reconcile/caches.ts';
import type { ReadyCondition } from '../control-types.ts';

interface JudgedChild extends ObjectReadiness {
  /** Such as `Deployment web`. */
  label: string;
}

const UNWRITTEN: ObjectReadiness = { state: 'pending', reason: 'it has not been written' };
const MAX_NAMED = 5;
const MAX_REASON_LENGTH = 300;

const shortened = (text = '') =>
  text.length > MAX_REASON_LENGTH ? `${text.slice(0, MAX_REASON_LENGTH).toWellFormed()}…` : text;

const describe = ({ label, state, reason }: JudgedChild) =>
  `${label} ${state === 'failed' ? 'has failed' : 'is not ready'}: ${shortened(reason)}`;

/** The same states give the same message, in whatever order the children were ensured. */
function summarize(children: JudgedChild[]): ReadyCondition {
  const sorted = children.toSorted((a, b) => (a.label < b.label ? -1 : Number(a.label > b.label)));
  const { failed = [], pending = [] } = Object.groupBy(sorted, ({ state }) => state);
  const unready = [...failed, ...pending];
  if (!unready.length) return { type: 'Ready', status: 'True', reason: 'ChildrenReady', message: '' };
  const parts = unready.slice(0, MAX_NAMED).map(describe);
  if (unready.length > MAX_NAMED) parts.push(`and ${unready.length - MAX_NAMED} more`);
  const reason = failed.length ? 'ChildFailed' : 'ChildNotReady';
  return { type: 'Ready', status: 'False', reason, message: parts.join('; ') };
}

/** The namespace goes without saying where it is the owner's. */
function labelOf(kind: Kind, child: unknown, home: string | undefined): string {
  const [name, namespace] = ['name', 'namespace'].map((field) => asText(dig(child, 'metadata', field)));
  return describeTarget({ kind: kind.kind, name, namespace: namespace === home ? undefined : namespace });
}

/** Throws unless a change of this child reconciles its owner, as far as its kind and labels tell. */
export function refuseUnwatched({ owned }: Caches, kind: Kind, child: JsonObject, asker: string): void {
  const home = asText(dig(child, 'metadata', 'namespace'));
  const labels = asObject(dig(child, 'metadata', 'labels'));
  const selects = (selector: string | undefined) =>
    parseLabelSelector(selector).every((term) => !term || isMetBy(term, labels));
  const isWatched = owned.some(
    ({ view }) =>
      formatGroupKind(view.client.kind) === formatGroupKind(kind) &&
      view.watches.some(({ source }) => selects(source.scope.labelSelector)),
  );
  if (!isWatched)
    throw new ConfigError(
      `${asker}: ${labelOf(kind, child, home)} is not among what \`owns\` selects, so no change of its status would be seen; add it there`,
    );
}

interface EnsuredChild {
  kind: Kind;
  /** As its last `ensure` has left it, in its kind's casing. */
  object: JsonObject;
  /** Where the object does not tell. */
  readiness?: ObjectReadiness | undefined;
}

/** What the calls of `ensure` in one reconcile have come to. */
export class EnsuredChildren {
  readonly #home: string | undefined;
  #unfinishedCalls = 0;
  /** The labels of those whose last `ensure` has not succeeded. */
  readonly #unwritten = new Set<string>();
  readonly #byKey = new Map<string, EnsuredChild>();

  /** `home` is the owner's namespace. */
  constructor(home: string | undefined) {
    this.#home = home;
  }

  /** Whether a call has failed, or is under way. */
  get hasUnfinished(): boolean {
    return this.#unfinishedCalls > 0;
  }

  /** Gives the function to call when it has succeeded. */
  begin(kind: Kind, child: unknown): (key: string, ensured: EnsuredChild) => void {
    const label = labelOf(kind, child, this.#home);
    this.#unfinishedCalls++;
    this.#unwritten.add(label);
    return (key, ensured) => {
      this.#unfinishedCalls--;
      this.#unwritten.delete(label);
      this.#byKey.set(key, ensured);
    };
  }

  forget(key: string): void {
    this.#byKey.delete(key);
  }

  condition(caches: Caches): ReadyCondition {
    const judged = Array.from(this.#byKey.values(), ({ kind, object, readiness }) => {
      if (kind.custom || kind.subresources.includes('status')) refuseUnwatched(caches, kind, object, 'childrenReady');
      return { label: labelOf(kind, object, this.#home), ...(readiness ?? readinessOf(kind, object)) };
    });
    const unwritten = Array.from(this.#unwritten, (label) => ({ label, ...UNWRITTEN }));
    return summarize([...judged, ...unwritten]);
  }
}
