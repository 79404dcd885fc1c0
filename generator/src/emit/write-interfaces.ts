// These modules are most of the output. As structures, ts-morph would write each line twice and then parse it, so they go
// straight to its writer.
import type { CodeBlockWriter } from 'ts-morph';
import { createWriter, HEADER, withPlainStringEnds } from './source.ts';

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

function writeDocs(writer: CodeBlockWriter, docs: string[]): void {
  for (const text of docs) {
    const lines = text.split('\n');
    const body = lines.length > 1 ? `${lines.map((line) => `\n *${line && ` ${line}`}`).join('')}\n` : ` ${text}`;
    writer.writeLine(`/**${body} */`);
  }
}

function writeInterface(writer: CodeBlockWriter, { name, base, docs, properties, isOpen }: ModelInterface): void {
  writeDocs(writer, docs);
  writer.write(withPlainStringEnds(`export interface ${name}${base ? ` extends ${base}` : ''}`)).block(() => {
    if (isOpen) writer.writeLine('[field: string]: unknown;');
    for (const property of properties) {
      writeDocs(writer, property.docs);
      writer.writeLine(
        withPlainStringEnds(`${property.name}${property.hasQuestionToken ? '?' : ''}: ${property.type};`),
      );
    }
  });
  writer.newLineIfLastNot();
}

/** The text of a module that has these lines, and then only interfaces. */
export function printInterfaces(head: string[], interfaces: ModelInterface[]): string {
  const writer = createWriter();
  for (const line of head) writer.writeLine(line);
  for (const each of interfaces) writeInterface(writer.conditionalNewLine(writer.getLength() > 0), each);
  return HEADER + writer.toString();
}
