import type { Kind } from '@perkind/core';
import { splitWords } from '@perkind/core/spec';

/** Files by their path. */
export type Files = Map<string, string>;

/** The versions of a kind, under the name of its package. */
export interface NamedKind {
  name: string;
  versions: Kind[];
}

export interface KindModule {
  kind: Kind;
  /** The path of its descriptor, below `kinds/`. */
  descriptor: string;
}

/** OpenShift's operators and configuration reuse the names of its API kinds, such as Project and Build. */
const isOpenShiftApi = ({ group }: Kind) => /^(?!config\.|operator\.)[^.]+\.openshift\.io$/.test(group);

const underscored = (name: string) => name.replaceAll(/\W/g, '_');

/** A module for each kind and version, by its name. */
export function nameKindModules(packages: NamedKind[]): Map<string, KindModule> {
  const modules = new Map<string, KindModule>();
  for (const { name, versions } of packages) {
    for (const kind of versions) {
      const prefix = isOpenShiftApi(kind) ? 'openshift' : 'k8s';
      const short = underscored(`${prefix}_${kind.version}_${splitWords(kind.kind).join('_')}`);
      const module =
        isOpenShiftApi(kind) && !modules.has(short) ? short : underscored(`${prefix}_${kind.version}_${name}`);
      modules.set(module, { kind, descriptor: `${name}/${kind.version}.json` });
    }
  }
  return modules;
}
