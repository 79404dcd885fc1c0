import type { ApplyPlanOptions, StoredObject } from '../../entry/client.ts';
import { readTarget } from '../../manifest.ts';
import type { WireObject } from '../../util/object.ts';
import type { DeployPlan } from './deploy-plan.ts';
import { objectKey } from './inventory.ts';
import { isFailedJob } from '../shared/job-states.ts';
import { refuseForeign } from './ownership.ts';
import type { RollOutOptions } from './roll-out-options.ts';

/** What a plan's `apply` takes beyond the options that the plan was made with. */
export function writeOptions({ app, protection, pendingJobs }: DeployPlan, options: RollOutOptions): ApplyPlanOptions {
  function beforeWrite(live: WireObject): void {
    const refusal = refuseForeign(app, live, options.adopt);
    if (refusal) throw refusal;
  }
  const { signal, continueOnError } = options;
  const predecessors = new Set(pendingJobs.map(({ predecessor }) => predecessor?.metadata.uid));
  const recreateIf = (live: WireObject) => isFailedJob(live) || predecessors.has(live.metadata.uid);
  if (options.restores === undefined) return { signal, continueOnError, beforeWrite, protect: protection, recreateIf };
  function hold({ live }: StoredObject): string | undefined {
    const wasThere = options.recreated && !options.recreated.has(objectKey(readTarget(live)));
    return wasThere ? 'it was there before the deploy that failed' : undefined;
  }
  // A rollback restores all that it can. Nobody wrote its numbers of replicas with today's claims in mind.
  return {
    signal,
    continueOnError: continueOnError ?? true,
    ignoreFailedDependencies: continueOnError ?? true,
    beforeWrite,
    protect: { ...protection, hold, keepsAllClaims: !options.allowDataLoss, keepsGenerated: true },
  };
}
