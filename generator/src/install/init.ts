import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ConfigError } from '@perkind/core';
import type { Config } from '../config.ts';
import { checkProject, isModuleProject, isResolvable } from './advice.ts';
import { Dependencies } from './dependencies.ts';
import { writeFirstProgram } from './first-program.ts';
import { planConfig } from './init-config.ts';
import { readJsonFile, updateJsonFile } from './json-file.ts';
import { linkOutput } from './link.ts';
import { readOutputPackages } from './output-packages.ts';
import { detectPackageManager, runInstall } from './package-manager.ts';

export interface Initialized {
  /** The output folder, from the project. */
  out: string;
  isIgnored: boolean;
  /** What is left for the user to put right. */
  warnings: string[];
  /** A first program to try. A project that already had the packages gets none. */
  program: { file: string; text: string; command: string } | undefined;
}

function checkOutput(project: string, { out = project, layout }: Config): string {
  if (layout === 'workspace')
    throw new ConfigError('The layout "workspace" has no copy of core to install; use perkind generate for it');
  const path = relative(project, out);
  if (!path || path.split(sep)[0] === '..' || isAbsolute(path) || path.split(sep).includes('node_modules'))
    throw new ConfigError(`--out ${out} must be a folder inside the project, ${project}, and not in node_modules`);
  return out;
}

/** Sets up the project that the config file lies in. Nothing of it is written unless `generate` succeeds. */
export async function init(
  configFile: string,
  flags: Config,
  generate: (config: Config) => Promise<unknown>,
  warn: (warnings: string[]) => void,
): Promise<Initialized> {
  const project = dirname(resolve(configFile));
  const manifest = join(project, 'package.json');
  const { config, warnings: dropped, save } = await planConfig(configFile, flags);
  const out = checkOutput(project, config);
  readJsonFile(manifest);
  const isFirstRun = !new Dependencies(project).find('@perkind/core');
  const manager = await detectPackageManager(project);

  await generate(config);
  save();
  // At once, as the install may fail, and the next run would have nothing to compare with.
  warn(dropped);
  if (!existsSync(manifest)) updateJsonFile(manifest, { private: true, type: 'module' });
  const { isIgnored, warnings } = linkOutput(project, out, manager);
  runInstall(manager, project);
  // Yarn may keep no node_modules, and itself refuses a project that its workspace does not list.
  const missing = manager.name !== 'yarn' && readOutputPackages(out).find(({ name }) => !isResolvable(project, name));
  if (missing)
    throw new ConfigError(
      `${manager.name} did not install ${missing.name} in ${project}. See that optional dependencies are not omitted, and that a workspace around the project lists it; then run perkind init again`,
    );

  const file = isModuleProject(project) ? 'hello.ts' : 'hello.mts';
  return {
    out: relative(project, out),
    isIgnored,
    warnings: [...warnings, ...checkProject(project, out, manager)],
    program: isFirstRun
      ? { file, text: writeFirstProgram(out, config.scope ?? '@perkind'), command: `${manager.node} ${file}` }
      : undefined,
  };
}
