import { execFileSync } from 'node:child_process';
import { runKubectl, startControlPlane } from '../test/support/control-plane.ts';

console.log('Starting a throw-away cluster on loopback');
const plane = await startControlPlane({ controllers: false });
try {
  console.log('\n$ node examples/first-objects.ts');
  execFileSync(process.execPath, ['examples/first-objects.ts'], {
    stdio: 'inherit',
    env: { KUBECONFIG: plane.kubeconfig },
  });
  const args = ['get', 'clusterrolebinding/runner', 'configmap/settings'];
  console.log(`\n$ kubectl ${args.join(' ')}\n${runKubectl(plane, args).stdout}`);
} finally {
  await plane.stop();
}
