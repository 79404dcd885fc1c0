import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { ManifestError } from '@perkind/core';
import type { JsonObject } from '@perkind/core/json';
import { findExportedCrds } from './exported-crds.ts';
import type { ModuleAnswer, ModuleJob } from './read-crds.ts';
import { resolveToStandIns } from './stand-ins.ts';
import { runUsersCode } from './users-code.ts';

const { file, standIns } = workerData as ModuleJob;
const url = pathToFileURL(file).href;
const answer = (message: ModuleAnswer) => parentPort?.postMessage(message);

resolveToStandIns(url, standIns);
try {
  await runUsersCode(file, async () => answer({ crds: findExportedCrds((await import(url)) as JsonObject) }));
} catch (error) {
  if (!(error instanceof ManifestError)) throw error;
  answer({ failure: error.message });
}
// This ends only the thread, with the timers and servers that the module has left.
process.exit();
