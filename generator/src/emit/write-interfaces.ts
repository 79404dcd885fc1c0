// Modules of nothing but interfaces are most of the output, and most of them is prose. ts-morph would go through each
// character of it three times, so they are joined here from lines whose types openapi-typescript has printed.
import { HEADER } from './source.ts';

export interface Property {
  name: string;
  type: string;
  hasQuestionToken: boolean;
  docs: string[];
}

export interface ModelInterface {
  name: string;
  base?: string;
  docs: string[];
  properties: Property[];
  /** It takes fields besides its properties. */
  isOpen: boolean;
}

const INDENT = '    ';

function printComment(text: string, indent: string): string {
  if (!text.includes('\n')) return `${indent}/** ${text} */\n`;
  const lines = text.split('\n').map((line) => (line ? `${indent} * ${line}\n` : `${indent} *\n`));
  return `${indent}/**\n${lines.join('')}${indent} */\n`;
}

const printDocs = (docs: string[], indent: string) => docs.map((text) => printComment(text, indent)).join('');

const printProperty = ({ name, type, hasQuestionToken, docs }: Property) =>
  `${printDocs(docs, INDENT)}${INDENT}${name}${hasQuestionToken ? '?' : ''}: ${type};\n`;

function printInterface({ name, base, docs, properties, isOpen }: ModelInterface): string {
  const members = [...(isOpen ? [`${INDENT}[field: string]: unknown;\n`] : []), ...properties.map(printProperty)];
  return `${printDocs(docs, '')}export interface ${name}${base ? ` extends ${base}` : ''} {\n${members.join('')}}\n`;
}

/** The text of a module that has these lines, and then only interfaces. */
export const printInterfaces = (head: string[], interfaces: ModelInterface[]): string =>
  HEADER + [...(head.length ? [`${head.join('\n')}\n`] : []), ...interfaces.map(printInterface)].join('\n');
