/**
 * A connection for `@kubernetes/client-node`'s own clients.
 * @module
 */
export { toKubeConfig } from './client/kube-config.ts';
