// The entries of a project's package.json that name the generated packages.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { asObject } from '@perkind/core/json';
import { byName } from '../naming.ts';
import { readJsonFile, updateJsonFile } from './json-file.ts';
import type { OutputPackage } from './output-packages.ts';
import type { PackageManager } from './package-manager.ts';
import { toPortablePath } from './portable-path.ts';

const SECTIONS = ['dependencies', 'optionalDependencies', 'devDependencies'] as const;
type Section = (typeof SECTIONS)[number];

/** The folders above a path, nearest first. */
export function listAncestors(path: string): string[] {
  const parent = dirname(resolve(path));
  return parent === resolve(path) ? [] : [parent, ...listAncestors(parent)];
}

export class Dependencies {
  readonly #project: string;
  readonly #manifest: Record<string, unknown>;
  readonly #entries: { section: Section; name: string; specifier: string }[];

  constructor(project: string) {
    this.#project = project;
    this.#manifest = readJsonFile(join(project, 'package.json'));
    this.#entries = SECTIONS.flatMap((section) =>
      Object.entries(asObject(this.#manifest[section])).map(([name, value]) => ({
        section,
        name,
        specifier: String(value),
      })),
    );
  }

  find(name: string): { section: Section; specifier: string } | undefined {
    return this.#entries.find((entry) => entry.name === name);
  }

  /** The entries that name a folder directly in `out`. */
  linkedInto(out: string): { section: Section; name: string; target: string }[] {
    return this.#entries.flatMap(({ section, name, specifier }) => {
      const path = /^(?:file|link|portal):(.+)/.exec(specifier)?.[1];
      const target = path && resolve(this.#project, path);
      return target && dirname(target) === resolve(out) ? [{ section, name, target }] : [];
    });
  }

  /** After `npm install ./kinds/*`, every kind is a plain dependency. */
  isInstalledByHand(out: string): boolean {
    return !this.linkedInto(out).some(({ section }) => section === 'optionalDependencies');
  }

  /** An entry that is there already stays in its section. */
  set(section: Section, name: string, specifier: string): void {
    const present = this.#entries.filter((entry) => entry.name === name);
    for (const entry of present) entry.specifier = specifier;
    if (!present.length) this.#entries.push({ section, name, specifier });
  }

  link(section: Section, name: string, protocol: string, folder: string): void {
    this.set(section, name, protocol + toPortablePath(this.#project, folder));
  }

  remove(section: Section, name: string): void {
    const index = this.#entries.findIndex((entry) => entry.section === section && entry.name === name);
    if (index >= 0) this.#entries.splice(index, 1);
  }

  /** Says whether package.json changed. A section that was in order stays in order. */
  save(): boolean {
    const sections = SECTIONS.flatMap((section) => {
      const entries = this.#entries
        .filter((entry) => entry.section === section)
        .map(({ name, specifier }): [string, string] => [name, specifier]);
      const before = Object.entries(asObject(this.#manifest[section]));
      if (before.toSorted(byName).every((entry, index) => entry === before[index])) entries.sort(byName);
      return entries.length || before.length ? [[section, Object.fromEntries(entries)] as const] : [];
    });
    return updateJsonFile(join(this.#project, 'package.json'), Object.fromEntries(sections));
  }
}

/**
 * Names the kinds and models, and no package that has vanished. They go in `optionalDependencies`, which every manager
 * installs. In `dependencies`, an editor would read each package whole, and with over ten it would offer no imports.
 */
export function linkPackages(
  dependencies: Dependencies,
  out: string,
  packages: OutputPackage[],
  { linkProtocol }: PackageManager,
): void {
  // Once taken over, a kind among the plain dependencies was put there on purpose.
  const isByHand = dependencies.isInstalledByHand(out);
  for (const { section, name, target } of dependencies.linkedInto(out)) {
    const generated = packages.find(({ folder }) => resolve(out, folder) === target);
    const isStale = generated ? generated.name !== name : !existsSync(join(target, 'package.json'));
    if (isStale || (isByHand && generated?.isKind && section === 'dependencies')) dependencies.remove(section, name);
  }
  for (const { name, folder } of packages)
    if (folder !== 'core') dependencies.link('optionalDependencies', name, linkProtocol, join(out, folder));
}
