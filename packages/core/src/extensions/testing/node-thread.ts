import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { ConfigError, connect } from '../../index.ts';
import { dig } from '../../util/json.ts';
import { registerNode, runPods } from './simulated-node.ts';

const BUNDLED = "pods: 'simulated' does not work from a bundle; mark @perkind/core as external";

function ownUrl(): URL {
  try {
    return new URL(import.meta.url);
  } catch {
    // A CommonJS bundle has no `import.meta`.
    throw new ConfigError(BUNDLED);
  }
}

/**
 * Runs the simulated node in a thread, where its watch cannot keep the process alive, and where it goes on while a test
 * blocks on a command or fakes the timers.
 */
export function startNodeThread(kubeconfig: string): { registered: Promise<void>; close(): Promise<unknown> } {
  // Bundled with its caller, this module is the whole program, and each thread would start another cluster.
  if (dig(workerData, 'simulatedNode')) throw new ConfigError(BUNDLED);
  const worker = new Worker(ownUrl(), { workerData: { simulatedNode: kubeconfig }, execArgv: [] });
  const registered = once(worker, 'message').then(() => {
    worker.on('error', (error: Error) => process.emitWarning(`The simulated node stopped: ${error.message}`));
    worker.unref();
  });
  return { registered, close: () => worker.terminate() };
}

async function simulateNode(kubeconfig: string): Promise<void> {
  const cluster = await connect({ kubeconfig, proxyUrl: '', fieldManager: 'kubelet', onWarning() {} });
  const podKind = await cluster.discover({ apiVersion: 'v1', kind: 'Pod' });
  await registerNode(cluster);
  parentPort?.postMessage('registered');
  await runPods(cluster, cluster.api(podKind).watch({ allNamespaces: true }));
}

// The thread loads this same module, as that is the one path that is known both in the source and in the build.
const kubeconfig = dig(workerData, 'simulatedNode');
if (typeof kubeconfig === 'string') void simulateNode(kubeconfig);
