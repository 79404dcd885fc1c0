import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, writeFiles } from '../support/files.ts';
import { linkPackages } from '../support/project.ts';

/** Fills a folder with a release's examples and packages, and today's core. */
export function projectOf(release, project) {
  writeFiles(project, { 'package.json': { type: 'module' } });
  const scope = join(project, 'node_modules/@perkind');
  cpSync(join(release, 'examples'), join(project, 'examples'), { recursive: true });
  cpSync(join(release, 'packages/kinds'), scope, { recursive: true });
  cpSync(join(release, 'packages/models'), join(scope, 'models'), { recursive: true });
  symlinkSync(join(ROOT, 'packages/core'), join(scope, 'core'));
  for (const name of ['@kubernetes', 'vitest'])
    symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name));

  const generated = join(project, 'examples/operator/generated');
  if (existsSync(generated)) {
    cpSync(join(generated, 'models'), join(generated, 'kinds/models'), { recursive: true });
    linkPackages(project, join(generated, 'kinds'));
  }
  return project;
}
