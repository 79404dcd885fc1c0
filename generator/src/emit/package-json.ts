import { PERKIND_VERSION } from '../installation.ts';
import type { Layout } from '../layout.ts';

/** What the packages of one run have in common. */
export interface PackageInfo {
  scope: string;
  /** The version of the cluster that the spec came from. */
  kubernetes: string | undefined;
  layout: Layout;
}

const PACKAGE_FORMAT = 1;

/** Flat packages are installed by path. A version that followed perkind's would only churn them and the lockfile. */
const FLAT_VERSION = '0.1.0';

/** What a kind's types need. No manager fetches an optional peer, so flat packages lead to no registry. */
export function kindDependencies({ scope, layout }: PackageInfo): object {
  const models = `${scope}/models`;
  if (layout === 'workspace')
    return {
      dependencies: { [models]: PERKIND_VERSION },
      peerDependencies: { '@perkind/core': `>=${PERKIND_VERSION}` },
    };
  return {
    peerDependencies: { '@perkind/core': '*', [models]: '*' },
    peerDependenciesMeta: { '@perkind/core': { optional: true }, [models]: { optional: true } },
  };
}

export function packageJson(name: string, description: string, origin: PackageInfo, fields: object): string {
  const content = {
    name: `${origin.scope}/${name}`,
    version: origin.layout === 'flat' ? FLAT_VERSION : PERKIND_VERSION,
    description,
    license: 'Apache-2.0',
    type: 'module',
    sideEffects: false,
    ...fields,
    // In one package only, so that a cluster's upgrade touches just the kinds that it changes.
    perkind: { format: PACKAGE_FORMAT, kubernetes: name === 'models' ? origin.kubernetes : undefined },
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}
