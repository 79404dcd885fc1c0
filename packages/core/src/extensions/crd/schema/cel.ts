import { mapValueSchema, type CrdSchema } from './crd-schema.ts';

const RESERVED = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
);
const ESCAPES: Record<string, string> = { __: '__underscores__', '.': '__dot__', '-': '__dash__', '/': '__slash__' };

/** A field's name as a rule must write it, if a rule can. */
export function celName(name: string): string | undefined {
  if (RESERVED.has(name)) return `__${name}__`;
  if (!/^[A-Za-z_./-][\w./-]*$/.test(name)) return undefined;
  return name.replaceAll(/__|[./-]/g, (text) => ESCAPES[text] ?? text);
}

/** A rule cannot read a value of no type, nor a list or map of such values. */
export function hasCelType(schema: CrdSchema): boolean {
  const inner = schema.items ?? mapValueSchema(schema);
  return inner ? hasCelType(inner) : schema.type !== undefined || schema['x-kubernetes-int-or-string'] === true;
}

/** For a rule's `fieldPath`. */
export const celFieldPath = (names: string[]): string =>
  names.map((name) => (/^\w+$/.test(name) ? `.${name}` : `['${name}']`)).join('');
