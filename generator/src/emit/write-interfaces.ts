// Models are most of the output, and most of them is prose. As structures, ts-morph would write each comment twice and then
// parse it, so they go straight to its writer.
import type { CodeBlockWriter } from 'ts-morph';
import { createWriter, withPlainStringEnds } from './source.ts';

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
  writer.write(`export interface ${name}${base ? ` extends ${base}` : ''}`).block(() => {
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

export function printInterfaces(interfaces: ModelInterface[]): string {
  const writer = createWriter();
  for (const [index, each] of interfaces.entries()) writeInterface(writer.conditionalNewLine(index > 0), each);
  return writer.toString();
}
