// What a project lacks to run and type-check a program. It is the user's to change.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve, sep } from 'node:path';
import ts from 'typescript';
import { Dependencies, listAncestors } from './dependencies.ts';
import { readJsonFile } from './json-file.ts';
import type { PackageManager } from './package-manager.ts';
import { toPortablePath } from './portable-path.ts';

const COMPILER_OPTIONS = {
  module: 'nodenext',
  target: 'es2023',
  types: ['node'],
  strict: true,
  noEmit: true,
  // Node finds a file only by its full name, as in './web.ts'.
  allowImportingTsExtensions: true,
};

/** Whether Node finds this package from the project, as it does one of the workspace's root. */
export function isResolvable(project: string, name: string): boolean {
  const folders = createRequire(join(project, 'package.json')).resolve.paths(name) ?? [];
  return folders.some((folder) => existsSync(join(folder, name, 'package.json')));
}

function checkTsconfig(project: string, out: string): string[] {
  const path = join(project, 'tsconfig.json');
  const outName = toPortablePath(project, out);
  const suggested = { compilerOptions: COMPILER_OPTIONS, exclude: [outName] };
  if (!existsSync(path)) return [`There is no tsconfig.json. This one works: ${JSON.stringify(suggested)}`];
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const parsed = ts.getParsedCommandLineOfConfigFile(path, {}, host);
  // One that only refers to others sets no options for any file.
  if (!parsed || (parsed.projectReferences && !parsed.fileNames.length)) return [];

  const { module = ts.ModuleKind.None, moduleResolution, target, types } = parsed.options;
  const readsExports =
    moduleResolution === undefined
      ? module >= ts.ModuleKind.Node16
      : moduleResolution >= ts.ModuleResolutionKind.Node16;
  const isOld = target === undefined ? module < ts.ModuleKind.Node16 : target < ts.ScriptTarget.ES2022;
  const includesOutput = parsed.fileNames.some((file) => resolve(file).startsWith(resolve(out) + sep));
  return [
    !readsExports && '"module": "nodenext" (or "moduleResolution": "bundler"), without which no package is found',
    (isOld || (target === undefined && module === ts.ModuleKind.Preserve)) && '"target": "es2022" or later',
    !types?.includes('node') && '"node" in "types", which TypeScript 6 and later no longer add by themselves',
    includesOutput && `"${outName}" in "exclude", so tsc and editors read every kind, imported or not`,
  ].flatMap((lack) => (lack ? [`tsconfig.json lacks ${lack}`] : []));
}

export const isModuleProject = (project: string): boolean =>
  readJsonFile(join(project, 'package.json')).type === 'module';

export function checkProject(project: string, out: string, { addDev }: PackageManager): string[] {
  // A workspace may declare its tools at the root.
  const declared = [project, ...listAncestors(project)].map((folder) => new Dependencies(folder));
  const lacks = (name: string) => !declared.some((dependencies) => dependencies.find(name));
  const missing = ['typescript', '@types/node'].filter(lacks);
  return [
    ...(isModuleProject(project)
      ? []
      : ['package.json lacks "type": "module". Without it, only .mts files can use import and top-level await']),
    ...(missing.length ? [`package.json lacks ${missing.join(' and ')}: ${addDev} ${missing.join(' ')}`] : []),
    ...(lacks('perkind') ? [`package.json lacks perkind, to generate again: ${addDev} <its git URL or tarball>`] : []),
    ...checkTsconfig(project, out),
  ];
}
