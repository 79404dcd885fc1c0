import type { WireObject } from './object.ts';

/** Kubernetes or the cloud clears these, whatever else has been deleted. */
const BUILT_IN_FINALIZERS = [
  'foregroundDeletion',
  'orphan',
  'kubernetes.io/pvc-protection',
  'kubernetes.io/pv-protection',
  'batch.kubernetes.io/job-tracking',
  'service.kubernetes.io/load-balancer-cleanup',
  'customresourcecleanup.apiextensions.k8s.io',
];

/** The finalizers that some controller in the cluster has to clear. */
export const controllerFinalizers = ({ metadata }: WireObject): string[] =>
  (metadata.finalizers ?? []).filter((name) => !BUILT_IN_FINALIZERS.includes(name));
