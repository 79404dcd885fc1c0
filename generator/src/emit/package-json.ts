import { PERKIND_VERSION } from '../installation.ts';

/** What the packages of one run have in common. */
export interface PackageInfo {
  scope: string;
  /** The version of the cluster that the spec came from. */
  kubernetes: string | undefined;
}

const PACKAGE_FORMAT = 1;

export function packageJson(name: string, description: string, origin: PackageInfo, fields: object): string {
  const content = {
    name: `${origin.scope}/${name}`,
    version: PERKIND_VERSION,
    description,
    license: 'Apache-2.0',
    type: 'module',
    sideEffects: false,
    ...fields,
    perkind: { format: PACKAGE_FORMAT, kubernetes: origin.kubernetes },
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}
