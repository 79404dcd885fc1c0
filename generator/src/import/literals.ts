// TypeScript literals as a person would lay them out. ts-morph and the compiler's printer put a value on one line or
// every field on its own, and neither writes a multi-line text as such.

const WIDTH = 100;

/** What cannot be seen, or would reorder or end a line in an editor. */
const INVISIBLE = /[^\P{C}\n\t]|[\u2028\u2029]/gu;

const escapeInvisible = (text: string) =>
  text.replaceAll(INVISIBLE, (character) =>
    character === '\r' ? '\\r' : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );

export const quote = (text: string): string =>
  `'${escapeInvisible(text.replaceAll(/['\\]/g, '\\$&')).replaceAll('\n', '\\n').replaceAll('\t', '\\t')}'`;

/** An editor may trim the end of a line, so a space or tab there is written as an escape. */
const template = (text: string) =>
  `\`${escapeInvisible(text.replaceAll(/[`\\]|\$(?=\{)/g, '\\$&'))
    .replaceAll(' \n', '\\x20\n')
    .replaceAll('\t\n', '\\t\n')}\``;

export function printScalar(value: unknown): string {
  if (typeof value === 'string') return value.trimEnd().includes('\n') ? template(value) : quote(value);
  return typeof value === 'bigint' ? `${value}n` : JSON.stringify(value);
}

export function printKey(key: string): string {
  // Unless it is computed, this key sets the prototype, also in quotes.
  if (key === '__proto__') return `[${quote(key)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quote(key);
}

/** Code whose line breaks are still open: text, or items between brackets. */
export type Code = string | { open: string; items: Code[]; close: string };

export const wrap = (before: string, code: Code, after = ''): Code =>
  typeof code === 'string' ? before + code + after : { ...code, open: before + code.open, close: code.close + after };

function onOneLine(code: Code, room: number): string | undefined {
  if (typeof code === 'string') return code.length <= room && !code.includes('\n') ? code : undefined;
  const space = code.open.endsWith('{') && code.items.length ? ' ' : '';
  let line = code.open + space;
  for (const [index, item] of code.items.entries()) {
    const text = line.length < room ? onOneLine(item, room - line.length) : undefined;
    if (text === undefined) return undefined;
    line += index ? `, ${text}` : text;
  }
  return onOneLine(line + space + code.close, room);
}

/** On one line if it fits, and else with a line for each item. */
export function layOut(code: Code, indent = ''): string {
  if (typeof code === 'string') return code;
  const inner = `${indent}  `;
  return (
    onOneLine(code, WIDTH - indent.length) ??
    `${code.open}\n${code.items.map((item) => `${inner}${layOut(item, inner)},\n`).join('')}${indent}${code.close}`
  );
}
