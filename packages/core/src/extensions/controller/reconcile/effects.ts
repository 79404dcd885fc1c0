import { ConfigError } from '../../../util/errors.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import type { ShownResult } from '../children/children.ts';
import type { Event } from '../status/events.ts';
import type { KindClient } from '../cache/kind-client.ts';
import { toTarget } from '../children/owners.ts';
import type { Parts } from './parts.ts';
import type { SecretMask } from '../failures/secret-mask.ts';
import { toKey } from '../cache/store.ts';
import type { Tracking } from './tracker.ts';
import { warnOnce } from '../warnings.ts';

interface Subject {
  object: WireObject;
  isBacklog: boolean;
  tracking: Tracking;
  mask: SecretMask;
}

/** Keeps account of one reconcile's writes, which decide whether it runs again and which of its Events are sent. */
export class Effects {
  readonly #parts: Parts;
  readonly #subject: Subject;
  readonly #heldEvents: Event[] = [];
  /** Undefined until something is ensured. */
  #hasChanged: boolean | undefined;
  #hasEnded = false;

  constructor(parts: Parts, subject: Subject) {
    this.#parts = parts;
    this.#subject = subject;
  }

  /** The event of our own write needs no reconcile, unless the write went over a state that we had not seen. */
  noteWrite(client: KindClient, result: ShownResult, known: WireObject | undefined): void {
    const { changed, previous, object } = result;
    this.#logWarnings(result);
    this.#hasChanged ||= changed;
    if (!changed || !object) return;
    const metadataOf = ({ metadata }: JsonObject) => client.fromAnswer({ metadata });
    const before = previous && metadataOf(previous).metadata.resourceVersion;
    this.#subject.tracking.noteWrite(client.kind, before, metadataOf(object));
    if (before === known?.metadata.resourceVersion)
      this.#parts.triggers.ignoreOwnWrite(toKey(this.#subject.object.metadata), metadataOf(object));
  }

  noteRemoval(result: ShownResult, hasRemoved: boolean): void {
    this.#logWarnings(result);
    if (hasRemoved) this.#hasChanged = true;
  }

  /** A reconcile that finds everything as it should be has nothing to report, so a Normal Event that it may only repeat is held back. */
  event(type: Event['type'], reason: string, message: string): void {
    if ((type !== 'Normal' && type !== 'Warning') || typeof reason !== 'string' || typeof message !== 'string')
      throw new ConfigError("context.event takes 'Normal' or 'Warning', a reason and a message");
    const { events, reporting } = this.#parts;
    const { object, isBacklog, mask } = this.#subject;
    const event = { type, reason, message: reporting ? mask.text(message) : message };
    const mayRepeat = type === 'Normal' && (isBacklog || events.hasRecorded(object, event));
    if (mayRepeat && !this.#hasChanged && !this.#hasEnded) this.#heldEvents.push(event);
    else events.record(object, event);
  }

  end(): void {
    this.#hasEnded = true;
    if (this.#hasChanged === false) return;
    for (const event of this.#heldEvents) this.#parts.events.record(this.#subject.object, event);
  }

  #logWarnings({ warnings }: ShownResult): void {
    const { object, mask } = this.#subject;
    const { settings, reporting } = this.#parts;
    for (const message of warnings.map((text) => mask.text(text))) {
      if (reporting) warnOnce(settings.log, message, toTarget(object));
      else settings.log({ level: 'warn', message, object: toTarget(object) });
    }
  }
}
