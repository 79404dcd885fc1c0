import { execFileSync } from 'node:child_process';
import { startControlPlane } from '../test/control-plane/index.ts';

for (const version of process.argv.slice(2)) {
  const { kubeconfig, stop } = await startControlPlane({ version, controllers: false });
  try {
    execFileSync(process.execPath, ['dist/cli/perkind.js', 'spec', 'pull', '--kubeconfig', kubeconfig], {
      stdio: 'inherit',
    });
  } finally {
    await stop();
  }
}
