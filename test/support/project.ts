import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { ROOT, writeFiles } from './files.ts';
import { run } from './processes.ts';

export const COMPILERS = { '5.9': 'typescript', '7': 'typescript-7' };

/** Makes a folder of generated packages importable by name from the folder around it. */
export function linkPackages(project, out = join(project, 'kinds')) {
  for (const name of readdirSync(out).filter((entry) => !entry.startsWith('.'))) {
    const link = join(project, 'node_modules', JSON.parse(readFileSync(join(out, name, 'package.json'), 'utf8')).name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(join(out, name), link);
  }
}

/** Makes libraries that the repository has installed importable from a folder outside it. */
export function linkLibraries(project, ...names) {
  for (const name of names) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(join(ROOT, 'node_modules', name), link);
  }
}

/** Makes the repository's own packages, and client-node, importable from a folder outside it. */
export function linkWorkspace(project) {
  for (const scope of ['node_modules/@perkind', 'node_modules/@kubernetes']) {
    // Not the scope's folder itself, or what the project installs there would land in the repository's.
    mkdirSync(join(project, scope), { recursive: true });
    for (const name of readdirSync(join(ROOT, scope))) symlinkSync(join(ROOT, scope, name), join(project, scope, name));
  }
  symlinkSync(ROOT, join(project, 'node_modules/perkind'));
}

/** The compiler's complaints about a project, with declarations checked too. Empty if there are none. */
export async function typeErrorsIn(
  project,
  { compiler = 'typescript', include = ['*.ts', '*.mts', '*.cts'], ...options } = {},
) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: false,
    // Those that come with the compiler are not ours to check.
    skipDefaultLibCheck: true,
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    typeRoots: [join(ROOT, 'node_modules/@types')],
    ...options,
  };
  writeFiles(project, { 'tsconfig.json': { compilerOptions, include } });
  const { stdout, stderr } = await run(process.execPath, [join(ROOT, 'node_modules', compiler, 'bin/tsc')], {
    cwd: project,
  });
  return stdout + stderr;
}

/** What an editor would know of a project that has this file open. */
export function editorOf(file, text) {
  const read = (path) => (path === file ? text : ts.sys.readFile(path));
  return ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext, types: [] }),
    getScriptFileNames: () => [file],
    getScriptVersion: () => '1',
    getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(read(path) ?? ''),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  });
}

const STAND_IN = `#!${process.execPath}
const fs = process.getBuiltinModule('fs'), path = process.getBuiltinModule('path');
const { dependencies, optionalDependencies } = JSON.parse(fs.readFileSync('package.json', 'utf8').trim());
for (const [name, specifier] of Object.entries({ ...dependencies, ...optionalDependencies })) {
  const link = path.join('node_modules', name), target = /^(?:file|link):(.+)/.exec(specifier)?.[1];
  fs.mkdirSync(path.dirname(link), { recursive: true });
  if (target && !fs.lstatSync(link, { throwIfNoEntry: false })) fs.symlinkSync(path.resolve(target), link);
}`;

/** The environment in which npm and pnpm only link a project's local packages. test/packaging has the real ones. */
export function standInForInstallers(folder) {
  for (const name of ['npm', 'pnpm']) writeFileSync(join(folder, name), STAND_IN, { mode: 0o755 });
  return { PATH: `${folder}:${process.env.PATH}`, npm_config_user_agent: undefined };
}
