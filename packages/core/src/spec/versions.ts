function rank(version: string): number[] {
  const [, major, stage, minor] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  if (major === undefined) return [0, 0, 0];
  return [stage === 'alpha' ? 1 : stage === 'beta' ? 2 : 3, Number(major), Number(minor ?? 0)];
}

/** Kubernetes' order of preference: v2, v1, v2beta1, v1beta2, v1alpha1, then other names alphabetically. */
export function byPreference(a: string, b: string): number {
  const other = rank(b);
  const difference = rank(a)
    .map((part, index) => (other[index] ?? 0) - part)
    .find(Boolean);
  return difference ?? (a < b ? -1 : a > b ? 1 : 0);
}
