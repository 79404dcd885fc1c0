import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from './files.ts';
import { perkind, succeeding } from './processes.ts';
import { linkWorkspace } from './project.ts';

/**
 * Writes what `perkind import` makes of some files or folders into a project, which gets the repository's packages if
 * it has none. Gives the module's `path` and `source`, and the `warnings`.
 */
export async function importIntoProject(project, manifests, { file = 'app.ts', snake = false } = {}) {
  if (!existsSync(join(project, 'node_modules'))) linkWorkspace(project);
  if (!existsSync(join(project, 'package.json'))) writeFiles(project, { 'package.json': { type: 'module' } });
  const args = ['import', ...[manifests].flat().flatMap((path) => ['-f', path]), ...(snake ? ['--snake'] : [])];
  // Vitest's launcher sets NODE_PATH to the repository's packages.
  const { stdout, stderr } = await succeeding(perkind(args, { cwd: project, env: { NODE_PATH: '' } }));
  writeFiles(project, { [file]: stdout });
  return { path: join(project, file), source: stdout, warnings: stderr };
}
