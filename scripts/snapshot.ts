import { execFileSync } from 'node:child_process';
import { startCluster } from '../packages/core/src/testing.ts';

for (const version of process.argv.slice(2)) {
  const { kubeconfig, stop } = await startCluster({ version, controllers: false });
  try {
    execFileSync(process.execPath, ['dist/cli/perkind.js', 'spec', 'pull', '--kubeconfig', kubeconfig], {
      stdio: 'inherit',
    });
  } finally {
    await stop();
  }
}
