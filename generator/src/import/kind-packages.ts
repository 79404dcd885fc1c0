import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Kind } from '@perkind/core';
import { compileKind, formatGroupKind, gvkKey, type GroupVersionKind } from '@perkind/core/spec';
import { toIdentifier } from '../emit/symbols.ts';
import { possiblePackageNames, selectKinds } from '../package-names.ts';
import { loadSources } from '../sources/load.ts';

export interface KindModule {
  /** Its package, with the scope. */
  name: string;
  kind: Kind;
}

export type FindKindModule = (wanted: GroupVersionKind) => Promise<KindModule | undefined>;

/** The file that the current folder's project would import. */
export function resolveInProject(specifier: string): string | undefined {
  try {
    return createRequire(resolve('app.ts')).resolve(specifier);
  } catch {
    return undefined;
  }
}

/** The packages that the current folder's project has installed. Their own schemas are those of their types. */
export const installedKinds =
  (scope: string): FindKindModule =>
  async (wanted) => {
    // These come from a manifest, and must not lead the import to some other file.
    if (!/^[a-z][a-z\d-]*$/.test(wanted.version) || !/^[a-z][a-z\d-]*$/i.test(wanted.kind)) return undefined;
    for (const name of possiblePackageNames(wanted).map((bare) => `${scope}/${bare}`)) {
      const file = resolveInProject(`${name}/${wanted.version}`);
      const exported = file ? ((await import(pathToFileURL(file).href)) as Record<string, Kind | undefined>) : {};
      const kind = exported[toIdentifier(wanted.kind)];
      if (kind && gvkKey(kind) === gvkKey(wanted)) return { name, kind };
    }
    return undefined;
  };

/** The packages that `perkind init` would generate. */
export async function bundledKinds(scope: string, warn: (text: string) => void): Promise<FindKindModule> {
  const { kinds, definitions } = await loadSources({}, warn);
  const { names } = selectKinds(kinds, [], false);
  return (wanted) => {
    const served = kinds.filter((kind) => formatGroupKind(kind) === formatGroupKind(wanted));
    const found = served.find(({ version }) => version === wanted.version);
    const versions = served.map(({ version }) => version);
    const name = `${scope}/${names.get(formatGroupKind(wanted))}`;
    return Promise.resolve(found && { name, kind: compileKind(found, definitions, versions) });
  };
}
