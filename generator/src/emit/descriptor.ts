import type { Kind } from '@perkind/core';
import { parseJson, stringifyJson } from '@perkind/core/json';

/** A descriptor as a JavaScript literal that is also JSON, but for `__proto__`. One definition to a line. */
export function descriptorLiteral({ schema, ...info }: Kind): string {
  const member = ([key, value]: [string, unknown]) => `${JSON.stringify(key)}: ${stringifyJson(value)}`;
  const definitions = Object.entries(schema.definitions).map(member).join(',\n    ');
  const members = [
    ...Object.entries(info).map(member),
    `"schema": {"root": ${JSON.stringify(schema.root)}, "definitions": {\n    ${definitions}\n    }}`,
  ];
  // In a literal, a plain "__proto__" key would set the prototype.
  return `{\n    ${members.join(',\n    ')}\n    }`.replaceAll(/(?<=[{,]|\n {4})"__proto__":/g, '["__proto__"]:');
}

/** Reads a descriptor back from its module without running it. Undefined if the file was edited past recognition. */
export function parseDescriptor(module: string): Kind | undefined {
  const literal = module.slice(module.indexOf('{'), module.lastIndexOf('}') + 1);
  try {
    const kind = parseJson(literal.replaceAll('["__proto__"]:', '"__proto__":')) as Partial<Kind>;
    return kind.schema?.definitions && (kind as Kind);
  } catch {
    return undefined;
  }
}
