import { ConfigError, ManifestError } from '@perkind/core';
import type { ChosenEnvironment } from '@perkind/deploy/projects';
import { Option } from 'commander';

const fs = process.getBuiltinModule('node:fs');

const DEFAULT_FILES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `perkind.project.${extension}`);

export interface LoadedProject {
  file: string;
  environment: ChosenEnvironment;
}

export const projectOption = (): Option =>
  new Option('--project <file>', 'the project file (default: perkind.project.ts)');

/** Loaded on demand, so that other commands start no slower for it. */
export const loadProjects = () => import('@perkind/deploy/projects');

function findFile(given: string | undefined): string {
  if (given === '') throw new ConfigError('--project is empty; name the project file, or leave it out');
  const file = given ?? DEFAULT_FILES.find((name) => fs.existsSync(name));
  if (file === undefined)
    throw new ConfigError(`There is no perkind.project.ts in ${process.cwd()}; name the project file with --project`);
  if (!fs.existsSync(file)) throw new ManifestError(file, undefined, 'no such file');
  if (!/\.m?[jt]s$/.test(file) || !fs.statSync(file).isFile())
    throw new ManifestError(file, undefined, 'is no project file, which is a .ts or .js file');
  return file;
}

export async function loadProject(flags: { project?: string }, environmentName: string): Promise<LoadedProject> {
  const file = findFile(flags.project);
  const [{ checkProject, chooseEnvironment }, { importDefault }, { runUsersCode }] = await Promise.all([
    loadProjects(),
    import('../modules/run-module.ts'),
    import('@perkind/generator/modules/users-code'),
  ]);
  const project = await importDefault(file);
  if (typeof project !== 'object' || Array.isArray(project))
    throw new ManifestError(file, undefined, 'its default export must be project({ environments, apps })');
  const environment = await runUsersCode(file, () => chooseEnvironment(checkProject(project), environmentName));
  return { file, environment };
}
