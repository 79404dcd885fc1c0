// Which files a project has, and how they are compiled.
import { globSync, realpathSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { ConfigError } from '@perkind/core';
import { ts } from 'ts-morph';

export interface Program {
  files: string[];
  options: ts.CompilerOptions;
}

/** These find a package's exports whatever the project's module format, and see to it that JavaScript is checked too. */
const ALWAYS: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  allowJs: true,
  checkJs: true,
  noCheck: false,
  noEmit: true,
  skipLibCheck: true,
  preserveSymlinks: false,
};
const WITHOUT_TSCONFIG: ts.CompilerOptions = { strict: true, target: ts.ScriptTarget.ES2023, ...ALWAYS };

/** "No inputs were found", and "Unknown compiler option", which a newer compiler may know. */
const HARMLESS = [18002, 18003, 5023, 5025];

function readTsconfig(path: string): ts.ParsedCommandLine {
  const errors: ts.Diagnostic[] = [];
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (error: ts.Diagnostic) => errors.push(error) };
  const parsed = ts.getParsedCommandLineOfConfigFile(path, {}, host);
  const [error] = [...errors, ...(parsed ? ts.getConfigFileParsingDiagnostics(parsed) : [])].filter(
    ({ code }) => !HARMLESS.includes(code),
  );
  if (parsed && !error) return parsed;
  throw new ConfigError(`${path}: ${ts.flattenDiagnosticMessageText(error?.messageText, ' ')}`);
}

/** A program for each tsconfig.json and each that it refers to. With none, it is every source file. `modules` always count. */
export function findPrograms(root: string, out: string, modules: string[]): Program[] {
  const generated = realpathSync(out) + sep;
  const isOwn = (file: string) => !realpathSync(file).startsWith(generated);
  const find = (pattern: string) =>
    globSync(pattern, { cwd: root, exclude: ['**/node_modules', '**/dist'] })
      .map((path) => resolve(root, path))
      .filter(isOwn)
      .sort();

  const tsconfigs = new Set(find('**/tsconfig.json'));
  const programs: Program[] = [];
  for (const path of tsconfigs) {
    const { fileNames, options, projectReferences = [] } = readTsconfig(path);
    for (const reference of projectReferences) tsconfigs.add(resolve(ts.resolveProjectReferencePath(reference)));
    programs.push({ files: fileNames.map((file) => resolve(file)).filter(isOwn), options: { ...options, ...ALWAYS } });
  }
  const listed = new Set(programs.flatMap(({ files }) => files));
  const others = [
    ...(tsconfigs.has(resolve(root, 'tsconfig.json')) ? [] : find('**/*.{ts,mts,cts,tsx,js,mjs,cjs}')),
    ...modules.map((file) => resolve(file)),
  ];
  programs.push({ files: others.filter((file) => !listed.has(file)), options: WITHOUT_TSCONFIG });
  return programs.filter(({ files }) => files.length);
}
