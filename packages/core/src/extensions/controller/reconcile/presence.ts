import { KindNotServedError, type Kind } from '../../../index.ts';
import { formatApiVersion } from '../../../spec.ts';
import { ConfigError } from '../../../util/errors.ts';
import type { Log } from '../running-types.ts';
import { isSameKind, type View } from '../cache/view.ts';

interface Followed {
  kind: Kind;
  views: View[];
  isAbsent: boolean;
  /** When it was last found, after an absence. */
  cameAt: number;
}

export const notServed = (kind: Kind, remedy: string) =>
  new KindNotServedError({ apiVersion: formatApiVersion(kind), kind: kind.kind }, [], `; ${remedy}`);

/** Which of a controller's kinds the cluster serves. Their watches tell, so it needs no right on CRDs. */
export class Presence {
  readonly #optional: readonly Kind[];
  readonly #log: Log;
  readonly #followed = new Set<Followed>();
  /** A kind has come or gone. */
  onChange: () => void = () => undefined;

  constructor(optional: readonly Kind[], log: Log) {
    this.#optional = optional;
    this.#log = log;
  }

  isOptional(kind: Kind): boolean {
    return this.#optional.some((one) => isSameKind(one, kind));
  }

  follow(view: View): void {
    const { kind } = view.client;
    const followed = this.#find(kind) ?? { kind, views: [], isAbsent: false, cameAt: -Infinity };
    this.#followed.add(followed);
    followed.views.push(view);
    view.listen({ onPresence: (isServed) => this.#update(followed, isServed) });
    this.#update(followed, false);
  }

  forget(view: View): void {
    for (const followed of this.#followed) followed.views = followed.views.filter((other) => other !== view);
  }

  /** Whether it is optional, and not served. */
  isAbsent(kind: Kind): boolean {
    return this.isOptional(kind) && Boolean(this.#find(kind)?.isAbsent);
  }

  /** Whether a reconcile that began at this time may have been told that it is absent. */
  wasAbsentSince(kind: Kind, time: number): boolean {
    return this.isAbsent(kind) || (this.#find(kind)?.cameAt ?? -Infinity) >= time;
  }

  isServed(kind: Kind): boolean {
    if (this.isOptional(kind)) return !this.isAbsent(kind);
    throw new ConfigError(
      `context.isServed: ${kind?.kind} is not optional; give it as { kind, optional: true } in \`owns\`, \`watches\` or \`reads\``,
    );
  }

  refuseAbsent(kind: Kind): void {
    if (this.isAbsent(kind)) throw notServed(kind, 'it is optional, so ensure it only if context.isServed(kind)');
  }

  #find(kind: Kind): Followed | undefined {
    return [...this.#followed].find((one) => isSameKind(one.kind, kind));
  }

  #update(followed: Followed, hasComeToOne: boolean): void {
    const absent = followed.views.flatMap(({ watches }) => watches).filter(({ isAbsent }) => isAbsent);
    if (hasComeToOne) for (const watch of absent) watch.retryNow();
    const isAbsent = absent.length > 0;
    if (isAbsent === followed.isAbsent) return;
    followed.isAbsent = isAbsent;
    if (!isAbsent) followed.cameAt = performance.now();
    const { kind } = followed;
    const state = isAbsent ? 'is not served, and is picked up when it comes' : 'is served now';
    if (this.isOptional(kind))
      this.#log({ level: 'info', message: `The optional kind ${kind.kind} (${formatApiVersion(kind)}) ${state}` });
    this.onChange();
  }
}
