import type { Cluster } from '@perkind/core';

/** The same cluster, which reports each call that is made of it, and each request that those cause. */
export function traced(cluster: Cluster, report: (line: string) => void): Cluster {
  cluster.onRequest(({ method, path, status, duration }) =>
    report(`  ${method} ${path} ${status} in ${Math.round(duration)} ms`),
  );
  return new Proxy(cluster, {
    get(target, name) {
      const value: unknown = Reflect.get(target, name);
      if (typeof value !== 'function') return value;
      return (...args: unknown[]): unknown => {
        report(`cluster.${String(name)}`);
        return Reflect.apply(value, target, args);
      };
    },
  });
}
