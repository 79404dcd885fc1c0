import { PerkindError, type Kind } from '../../../index.ts';
import { asObject, dig, type JsonObject } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { HIDDEN, isSecret } from '../../../util/secret-keys.ts';
import { collectSecretValues, hideValues } from '../../../util/secrets.ts';
import { errorText } from '../../shared/error-text.ts';

const SHORTEST_HIDDEN = 4;
/** So many characters in a row from a value count as a quotation. JSON.parse quotes ten. */
const EXCERPT = 8;
/** The search for excerpts takes time for each character. */
const LONGEST_SEARCHED = 4096;
const MAX_CAUSES = 5;

/** All that a logger might print of a value. */
const inspect = (value: unknown) =>
  process.getBuiltinModule('node:util').inspect(value, { depth: 8, maxStringLength: null, maxArrayLength: null });

function withoutExcerpts(text: string, values: string[]): string {
  const all = values.join('\0');
  const isQuoted = new Uint8Array(text.length);
  for (let start = 0; start + EXCERPT <= text.length; start++)
    if (all.includes(text.slice(start, start + EXCERPT))) isQuoted.fill(1, start, start + EXCERPT);
  const shown = (character: string, at: number) => {
    if (!isQuoted[at]) return character;
    return isQuoted[at - 1] ? '' : HIDDEN;
  };
  return text.split('').map(shown).join('');
}

/** Hides the values of the Secrets that one reconcile has seen. */
export class SecretMask {
  readonly #secrets: JsonObject[] = [];
  readonly #publicWords: unknown[];
  /** Made when it is first needed, as most reconciles say nothing. */
  #known: { values: string[]; hide: (text: string) => string } | undefined;

  constructor({ metadata: { name, namespace } }: WireObject) {
    this.#publicWords = [name, namespace, 'true', 'false'];
  }

  get hasSecrets(): boolean {
    return this.#secrets.length > 0;
  }

  /** Takes objects in either casing. It copies their values, as the reconcile may go on to change them. */
  note(kind: Kind, ...objects: unknown[]): void {
    if (!isSecret(kind)) return;
    for (const object of objects.filter(Boolean)) {
      const copy = (field: string) => ({ ...asObject(dig(object, field)) });
      this.#secrets.push({ data: copy('data'), stringData: { ...copy('stringData'), ...copy('string_data') } });
      this.#known = undefined;
    }
  }

  get #forms() {
    if (this.#known) return this.#known;
    // To hide what any message may hold would spoil it, and the gap would give the value away.
    const isSecretText = (text: string) => text.length >= SHORTEST_HIDDEN && !this.#publicWords.includes(text);
    const values = this.#secrets.flatMap(collectSecretValues).filter(isSecretText);
    return (this.#known = { values, hide: hideValues(values, isSecretText) });
  }

  text(text: string): string {
    return this.hasSecrets ? this.#forms.hide(text) : text;
  }

  /** Where it repeats the message of its cause, that may quote a value in part. */
  message(error: unknown): string {
    const { cause } = error instanceof Error ? error : {};
    if (!this.hasSecrets || !(cause instanceof Error) || cause instanceof PerkindError)
      return this.text(errorText(error));
    const quoted = errorText(cause);
    return this.text(errorText(error).replaceAll(quoted, () => this.#foreignText(quoted)));
  }

  /** Anything but text is hidden whole if it holds a value. */
  value(value: unknown): unknown {
    if (!this.hasSecrets) return value;
    if (typeof value === 'string') return this.text(value);
    if (value instanceof Error) return this.error(value);
    return this.#holdsValue(value) ? HIDDEN : value;
  }

  /** The error itself if it shows nothing. Otherwise a plain one, with only its name, message, stack and causes. */
  error(error: unknown, depth = 0): unknown {
    if (!this.hasSecrets) return error;
    const message = errorText(error);
    const shown = error instanceof PerkindError ? this.message(error) : this.#foreignText(message);
    const given = error instanceof Error ? error.cause : undefined;
    const cause = given === undefined || depth >= MAX_CAUSES ? undefined : this.error(given, depth + 1);
    if (shown === message && cause === given && !this.#holdsValue(error)) return error;

    const { name, stack = '' } = error instanceof Error ? error : { name: 'Error' };
    const frames = this.text(stack.includes(message) ? stack.slice(stack.indexOf(message) + message.length) : '');
    const details = cause === undefined ? {} : { cause };
    const copy =
      error instanceof PerkindError ? new PerkindError(shown, { ...details, id: error.id }) : new Error(shown, details);
    return Object.assign(copy, { name, stack: `${name}: ${shown}${frames}` });
  }

  /** Others' errors may quote a value in part. */
  #foreignText(text: string): string {
    return withoutExcerpts(this.text(text).slice(0, LONGEST_SEARCHED), this.#forms.values);
  }

  #holdsValue(value: unknown): boolean {
    const text = inspect(value);
    return this.text(text) !== text;
  }
}
