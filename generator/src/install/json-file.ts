import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { ConfigError } from '@perkind/core';
import { isObject } from '@perkind/core/json';
import { parseTree } from 'jsonc-parser';

const readText = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : '{}\n');

/** The object in a JSON file, which is empty if there is no file. */
export function readJsonFile(path: string): Record<string, unknown> {
  const text = readText(path).replace(/^\uFEFF/, '');
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch (error) {
    throw new ConfigError(`${path} is no valid JSON: ${(error as Error).message}`);
  }
  if (!isObject(content)) throw new ConfigError(`${path} must hold an object`);
  return content;
}

// The parser's own `modify` would lay out the neighbouring member anew.
function setMember(text: string, name: string, value: unknown): string {
  const root = parseTree(text.replace(/^\uFEFF/, ' '));
  const members = root?.children ?? [];
  const last = members.at(-1);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? (last ? '' : '  ');
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const newLine = indent && eol + indent;
  const json = JSON.stringify(value, null, indent).replaceAll('\n', newLine);
  const splice = (start: number, end: number, insert: string) => text.slice(0, start) + insert + text.slice(end);

  const present = members.findLast(({ children }) => children?.[0]?.value === name)?.children?.[1];
  if (present) return splice(present.offset, present.offset + present.length, json);
  const member = `${newLine || ' '}${JSON.stringify(name)}: ${json}`;
  if (!last) return splice(text.indexOf('{') + 1, text.lastIndexOf('}'), member + eol);
  return splice(last.offset + last.length, last.offset + last.length, `,${member}`);
}

/** Sets top-level members, and leaves every other byte as it is. Says whether the file changed. */
export function updateJsonFile(path: string, members: object): boolean {
  const content = readJsonFile(path);
  const changed = Object.entries(members).filter(([name, value]) => !isDeepStrictEqual(content[name], value));
  if (!changed.length) return false;
  writeFileSync(
    path,
    changed.reduce((text, [name, value]) => setMember(text, name, value), readText(path)),
  );
  return true;
}
