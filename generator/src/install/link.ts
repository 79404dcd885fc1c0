import { join, relative } from 'node:path';
import { Dependencies, linkPackages, listAncestors } from './dependencies.ts';
import { CORE, listIgnoredFiles, readOutputPackages } from './output-packages.ts';
import { detectPackageManager, type PackageManager } from './package-manager.ts';

export interface Linked {
  /** Whether package.json changed. */
  changed: boolean;
  /** Whether git ignores the output. */
  isIgnored: boolean;
  /** Whether core is a link that brings no dependencies. */
  hasBareCore: boolean;
  warnings: string[];
}

/**
 * In a clone, ignored output is missing at the time of the install. pnpm and Yarn then accept only a bare link, which
 * brings no dependencies, so the project has to declare those of core.
 */
function adoptDependencies(dependencies: Dependencies, needed: Record<string, string>, warnings: string[]): boolean {
  const conflicts = Object.entries(needed).filter(
    ([name, range]) => ![undefined, range].includes(dependencies.find(name)?.specifier),
  );
  if (conflicts.length) {
    const list = conflicts.map(([name, range]) => `"${name}": "${range}"`).join(', ');
    warnings.push(
      `The output is ignored by git, so core would share the project's dependencies, but it needs ${list}. Set that in package.json and run perkind init again; until then, a clone must generate before it installs`,
    );
    return false;
  }
  for (const [name, range] of Object.entries(needed)) dependencies.set('dependencies', name, range);
  return true;
}

/** Makes the project's package.json name the packages in `out`, by path, so that none is looked up in a registry. */
export function linkOutput(project: string, out: string, manager: PackageManager): Linked {
  const dependencies = new Dependencies(project);
  const packages = readOutputPackages(out);
  const warnings: string[] = [];
  linkPackages(dependencies, out, packages, manager);

  const ignored = listIgnoredFiles(out);
  // A container build has the project without its repository.
  const isIgnored = ignored?.includes('core/package.json') ?? !!dependencies.find(CORE)?.specifier.startsWith('link:');
  if (!isIgnored && ignored?.[0])
    warnings.push(
      `git ignores ${ignored.length} of the generated files, such as ${ignored[0]}, so a clone would be broken. Add "!${relative(project, out)}/**" to .gitignore, followed by "node_modules"`,
    );

  const { linkProtocol, packageProtocol } = manager;
  const needed = packages.find(({ name }) => name === CORE)?.dependencies ?? {};
  const hasBareCore =
    isIgnored && linkProtocol !== packageProtocol && adoptDependencies(dependencies, needed, warnings);
  dependencies.link('dependencies', CORE, hasBareCore ? linkProtocol : packageProtocol, join(out, 'core'));
  // Under Plug'n'Play, client-node finds the types that it fails to declare only among the project's own dependencies.
  if (packageProtocol === 'portal:' && needed['@types/ws'] && !dependencies.find('@types/ws'))
    dependencies.set('devDependencies', '@types/ws', needed['@types/ws']);
  return { changed: dependencies.save(), isIgnored, hasBareCore, warnings };
}

/** The project around `out` that has installed it. */
const findProject = (out: string) =>
  listAncestors(out).find((folder) => new Dependencies(folder).linkedInto(out).some(({ name }) => name === CORE));

/** Brings package.json up to date after a regeneration, and gives the command that installs the changes, if any must be. */
export async function relinkOutput(
  out: string,
  changedFiles: string[],
): Promise<{ command?: string; warnings: string[] }> {
  const project = findProject(out);
  if (!project) return { warnings: [] };
  const where = relative('.', project) && ` in ${relative('.', project)}`;
  // Core lists the kinds, so this holds also when they come or go.
  const isCoreChanged = changedFiles.some((path) => path.startsWith(join(out, 'core', '/')));
  if (new Dependencies(project).isInstalledByHand(out))
    return { ...(isCoreChanged && { command: `\`perkind init\`${where} with the same options` }), warnings: [] };

  const manager = await detectPackageManager(project);
  const { changed, hasBareCore, warnings } = linkOutput(project, out, manager);
  // Links show changes at once. But core may have new dependencies or be a copy, and Bun copies every package.
  const isBehind = manager.name === 'bun' ? changedFiles.length > 0 : isCoreChanged && !hasBareCore;
  if (!changed && !isBehind) return { warnings };
  return { command: `\`${manager.name} install\`${where}`, warnings };
}
