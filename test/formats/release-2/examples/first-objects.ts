// Ensures a binding and a ConfigMap twice. The first run creates them, and the second changes nothing.
import { ClusterRoleBinding } from '@perkind/cluster-role-binding';
import { ConfigMap } from '@perkind/config-map/snake';
import { connect } from '@perkind/core';

const cluster = await connect();

for (const run of ['first', 'second']) {
  const binding = await cluster.api(ClusterRoleBinding).ensure({
    metadata: { name: 'runner' },
    roleRef: { kind: 'ClusterRole', name: 'view' },
    subjects: [{ kind: 'ServiceAccount', name: 'runner', namespace: 'ci' }],
  });
  const settings = await cluster.api(ConfigMap).ensure({
    metadata: { name: 'settings' },
    data: { displayName: 'Runner' },
    binary_data: { seed: '/wE=' },
  });
  console.log(`${run} run: ClusterRoleBinding ${binding.action}, ConfigMap ${settings.action}`);
}
