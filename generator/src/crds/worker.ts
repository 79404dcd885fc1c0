// A thread that builds CRDs, and answers in the order in which it is asked.
import { parentPort, workerData } from 'node:worker_threads';
import type { BuildSettings } from './build-one.ts';
import { tryBuild } from './try-build.ts';

parentPort?.on('message', (text: string) => parentPort?.postMessage(tryBuild(text, workerData as BuildSettings)));
