import { Worker } from 'node:worker_threads';
import { ConfigError, ManifestError } from '@perkind/core';
import type { JsonObject } from '@perkind/core/json';
import { collectObjects } from '@perkind/core/manifest';
import { installedPath } from '../installation.ts';
import { describeModuleFailure } from './failure.ts';
import type { StandIns } from './stand-ins.ts';

export interface ModuleJob {
  file: string;
  standIns: StandIns | undefined;
}

export type ModuleAnswer = { crds: JsonObject[] } | { failure: string };

/** On a thread of its own, a module and its imports are read afresh, and nothing that it starts outlasts it. */
function runOnThread(job: ModuleJob): Promise<ModuleAnswer> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(installedPath('dist/cli/module-worker.js'), { workerData: job });
    worker.on('message', resolve);
    worker.on('error', (error) => reject(describeModuleFailure(error, job.file, [])));
    worker.on('exit', () => {
      const cause = 'ended before it was loaded, by process.exit() or an await that never ends';
      reject(new ManifestError(job.file, undefined, `${cause}; export the kinds from a file that only defines them`));
    });
  });
}

/** Runs a module, and gives the CRDs of the kinds that it exports. */
export async function readModuleCrds(file: string, standIns?: StandIns): Promise<JsonObject[]> {
  const answer = await runOnThread({ file, standIns });
  if ('failure' in answer) throw new ConfigError(answer.failure);
  if (!answer.crds.length)
    throw new ManifestError(
      file,
      undefined,
      'exports no kind; export what defineKind() or operator({ kinds }) gives, or a list of those',
    );
  return collectObjects(answer.crds, file);
}
