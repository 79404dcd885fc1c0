export { toKubeConfig } from './client/kube-config.ts';
