/** Where a collection's descriptors are. */
export interface KindIndex {
  format: 1;
  /** By the name of the kind's module. */
  modules: Record<string, string>;
  /** By `kindKey`. A custom kind is not here: its definition changes too often, so `k8s` asks the cluster. */
  builtIn: Record<string, string>;
}

export const kindKey = ({ apiVersion = 'v1', kind }: { apiVersion?: string | undefined; kind: string }): string =>
  `${apiVersion} ${kind}`;
