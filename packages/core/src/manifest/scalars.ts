import { FAILSAFE_SCHEMA, Type, type TypeConstructorOptions } from 'js-yaml';
import { asText, narrowInteger } from '../json.ts';

const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9]\d*)$/;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

/** What kubectl makes of an unquoted scalar that looks like a number. Its YAML is neither 1.1 nor 1.2. */
function numberOf(text: string): number | bigint | undefined {
  if (!/^[-+.\d]/.test(text)) return undefined;
  if (/^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/.test(text)) return NaN;
  const digits = text.replaceAll('_', '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude) {
    const value = BigInt(magnitude.replace(/^0(?=[0-7])/, '0o'));
    return narrowInteger(sign === '-' ? -value : value);
  }
  // After a leading dot, an underscore may only stand between digits.
  const hasStrayUnderscore = text.startsWith('.') && /(?<!\d)_|_(?!\d)/.test(text);
  const isFloat = FLOAT.test(digits) && Number.isFinite(Number(digits)) && !hasStrayUnderscore;
  return isFloat ? Number(digits) + 0 : undefined;
}

const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;

const scalar = (name: string, options: TypeConstructorOptions) =>
  new Type(`tag:yaml.org,2002:${name}`, { kind: 'scalar', ...options });
const represent = (value: unknown) => String(value);

const numeric = {
  // A value on the line after its tag arrives resolved already.
  resolve: (text: unknown) => numberOf(String(text)) !== undefined,
  construct: (text: unknown) => numberOf(String(text)),
  predicate: (value: unknown) => typeof value === 'number' || typeof value === 'bigint',
  represent,
};

const implicit = [
  scalar('null', {
    resolve: (text: string | null) => text === null || /^(~|null|Null|NULL|)$/.test(text),
    construct: () => null,
    predicate: (value: unknown) => value === null,
    represent,
  }),
  scalar('bool', {
    resolve: (text: string) => TRUE.test(text) || FALSE.test(text),
    construct: (text: string) => TRUE.test(text),
    predicate: (value: unknown) => typeof value === 'boolean',
    represent,
  }),
  scalar('int', numeric),
];

export const READ_SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit,
  explicit: [
    scalar('float', numeric),
    scalar('binary', { construct: (text: unknown) => Buffer.from(asText(text) ?? '', 'base64').toString() }),
    // kubectl ignores any other tag.
    ...(['scalar', 'sequence', 'mapping'] as const).map(
      (kind) => new Type('', { kind, multi: true, construct: (data: unknown) => data ?? '' }),
    ),
  ],
});

/** Also quotes text that other YAML readers would take for a merge key, a date or `=`. */
export const WRITE_SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [...implicit, scalar('value', { resolve: (text: string) => /^(<<$|=$|\d{4}-\d\d?-\d\d?)/.test(text) })],
});
