// What the compiler has to say of a program's own files.
import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { Project, ts, type FileSystemHost } from 'ts-morph';
import { toCompilerPath } from './file-system.ts';
import type { Program } from './programs.ts';

export interface Remark {
  /** The file and line. */
  place: string;
  text: string;
  /** What it points at. */
  code: string;
}

/** Each remark is known by where it is and of what sort, as its words may name types that change. */
export interface Inspection {
  files: string[];
  errors: Map<string, Remark>;
  deprecated: Map<string, Remark>;
}

function remarkAt(file: ts.SourceFile, start: number, length: number, text: string): Remark {
  const line = file.getLineAndCharacterOfPosition(start).line + 1;
  return { place: `${relative('.', file.fileName)}:${line}`, text, code: file.text.slice(start, start + length) };
}

/** What a name stands for. A key in an object literal stands for the field of the type that is expected there. */
function meaningsOf(name: ts.Node, checker: ts.TypeChecker): (ts.Symbol | undefined)[] {
  const { parent } = name;
  const key = ts.isIdentifier(name) || ts.isStringLiteral(name) ? name.text : '';
  const fieldsOf = (type: ts.Type | undefined) =>
    (type?.isUnion() ? type.types : [type]).map((each) => each?.getProperty(key));
  if (ts.isObjectLiteralElement(parent) && parent.name === name && ts.isObjectLiteralExpression(parent.parent))
    return fieldsOf(checker.getContextualType(parent.parent));
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === name)
    return fieldsOf(checker.getTypeAtLocation(parent.parent));
  const symbol = checker.getSymbolAtLocation(name);
  return [symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol];
}

export function inspect({ files, options }: Program, fileSystem: FileSystemHost, out: string): Inspection {
  const project = new Project({ compilerOptions: options, fileSystem });
  for (const file of files) project.addSourceFileAtPath(file);
  const program = project.getProgram().compilerObject;
  const checker = program.getTypeChecker();
  const generated = `${toCompilerPath(realpathSync(out))}/`;
  const isGenerated = ({ fileName }: ts.SourceFile) => fileName.startsWith(generated);
  const isDeprecated = (declaration: ts.Declaration) =>
    isGenerated(declaration.getSourceFile()) && ts.getJSDocDeprecatedTag(declaration);

  const own = program
    .getSourceFiles()
    .filter((file) => !isGenerated(file) && !file.fileName.includes('/node_modules/'));
  const inspection: Inspection = {
    files: own.map(({ fileName }) => fileName),
    errors: new Map(),
    deprecated: new Map(),
  };
  for (const file of own) {
    for (const { start = 0, length = 0, code, messageText } of program.getSemanticDiagnostics(file))
      inspection.errors.set(
        `${file.fileName} ${start} ${code}`,
        remarkAt(file, start, length, ts.flattenDiagnosticMessageText(messageText, '\n')),
      );

    const visit = (node: ts.Node): void => {
      const isName = ts.isIdentifier(node) || ts.isStringLiteral(node);
      if (isName && meaningsOf(node, checker).some((symbol) => symbol?.declarations?.some(isDeprecated)))
        inspection.deprecated.set(
          `${file.fileName} ${node.getStart()}`,
          remarkAt(file, node.getStart(), node.getWidth(), `${node.text} is deprecated`),
        );
      node.forEachChild(visit);
    };
    visit(file);
  }
  return inspection;
}
