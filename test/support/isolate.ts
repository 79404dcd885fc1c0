import { devNull } from 'node:os';
import { afterAll, vi } from 'vitest';

// No test, and no process that a test starts, may find the developer's own cluster.
process.env.KUBECONFIG = devNull;
process.env.KUBERC = 'off';
// Nor may one download a spec, but from a mirror of its own. Nothing listens here.
process.env.PERKIND_SPEC_MIRROR = 'http://127.0.0.1:2';
for (const name of Object.keys(process.env)) {
  if (/^(KUBERNETES_SERVICE_|K8S_AUTH_|FORCE_COLOR)/.test(name)) delete process.env[name];
}

// Quick files take turns in a process, which spares each a second of loading. None may see what another left.
vi.resetModules();
const environment = { ...process.env };
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
  Object.assign(process.env, environment);
});
