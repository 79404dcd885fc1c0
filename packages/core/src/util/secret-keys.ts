import { asObject, type JsonObject } from './json.ts';
import type { FieldPath } from './text.ts';

interface GroupKind {
  group: string;
  kind: string;
}

export const HIDDEN = '(hidden)';

export const isSecret = ({ group, kind }: GroupKind): boolean => kind === 'Secret' && group === '';

const VALID_KEY = /^[\w./-]+$/;

/** With no space after its colon, `{password:hunter2}` is one key that holds the value. */
export const isMistypedKey = (key: string): boolean => !VALID_KEY.test(key);

export const hideMistypedKey = (key: string): string =>
  isMistypedKey(key) ? `${/^[\w./-]+[:=]/.exec(key)?.[0] ?? ''}${HIDDEN}` : key;

/** A path within an object of this kind, fit to be shown. */
export const hideMistypedKeys = (kind: GroupKind, path: FieldPath): FieldPath =>
  isSecret(kind) ? path.map((step) => (typeof step === 'string' ? hideMistypedKey(step) : step)) : path;

/** The keys of a Secret's data that the server would refuse, and quote. */
export const mistypedDataKeys = (secret: JsonObject): { path: FieldPath; message: string }[] =>
  ['data', 'stringData'].flatMap((field) =>
    Object.keys(asObject(secret[field]))
      .filter((key) => isMistypedKey(key) || key.includes('/'))
      .map((key) => ({
        path: [field, isMistypedKey(key) ? key : HIDDEN],
        message: 'a key may hold only letters, digits, "-", "_" and "."; is the space after a colon missing?',
      })),
  );
