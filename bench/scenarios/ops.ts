import { execFileSync } from 'node:child_process';

/** A kubelet may start only in namespaces of its own, so the scenario is a program of its own. */
export const ops = () =>
  void execFileSync('test/node/with-node', [process.execPath, 'bench/on-node.ts'], { stdio: 'inherit' });
