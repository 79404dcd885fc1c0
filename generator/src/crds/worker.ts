// A thread that builds CRDs, and answers in the order in which it is asked.
import { enableCompileCache, flushCompileCache } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import type { BuildSettings } from './build-one.ts';

enableCompileCache();
const { tryBuild } = await import('./try-build.ts');
flushCompileCache();

parentPort?.on('message', (text: string) => parentPort?.postMessage(tryBuild(text, workerData as BuildSettings)));
