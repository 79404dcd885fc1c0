import { devNull } from 'node:os';

// No test, and no process that a test starts, may find the developer's own cluster.
process.env.KUBECONFIG = devNull;
process.env.KUBERC = 'off';
for (const name of Object.keys(process.env)) {
  if (/^(KUBERNETES_SERVICE_|K8S_AUTH_|FORCE_COLOR)/.test(name)) delete process.env[name];
}
