import { afterAll } from 'vitest';
import { unique } from '../../support/cluster.ts';

/** A group of this file's own on the shared server. Its CRDs are removed afterwards. */
export function useOwnKinds(lab) {
  const installed = [];
  afterAll(() => {
    if (installed.length) lab.kubectl(['delete', 'crd', '--ignore-not-found', '--wait=false', ...installed]);
  });
  return {
    group: `${unique('own')}.example.com`,
    async install(...kinds) {
      const crds = kinds.map(({ crd }) => crd);
      installed.push(...crds.map(({ metadata }) => metadata.name));
      await lab.cluster.ensureAll(crds, { wait: true });
    },
  };
}

/** The part of a CRD that is about the `spec` of a version. */
export const specSchemaOf = (crd, index = 0) => crd.spec.versions[index].schema.openAPIV3Schema.properties.spec;
