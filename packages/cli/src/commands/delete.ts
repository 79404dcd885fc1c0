import type { RemoveOptions } from '@perkind/core';
import { Option, type Command } from 'commander';
import { duration, toggle, wholeNumber } from '../flags.ts';
import { dryRunOption, isDryRun, reportActions, runSet, withSetFlags, type SetFlags } from '../sets.ts';

const POLICIES = { background: 'Background', foreground: 'Foreground', orphan: 'Orphan' } as const;

interface DeleteFlags extends SetFlags {
  cascade: keyof typeof POLICIES;
  gracePeriod?: number;
  appendHash?: boolean;
  dryRun?: string | boolean;
  wait: boolean;
  timeout?: number;
}

export function addDelete(program: Command): void {
  const command = program
    .command('delete')
    .description('make the objects in some manifests absent; one that is absent already is no error')
    .addOption(dryRunOption())
    .addOption(toggle('--wait', 'wait until every object is gone').default(true))
    .option('--timeout <duration>', 'how long to wait for the whole set (default: 5m)', duration)
    .addOption(
      new Option('--cascade <policy>', 'what happens to dependents')
        .choices(Object.keys(POLICIES))
        .default('background'),
    )
    .option('--grace-period <seconds>', 'how long a pod may take to stop', wholeNumber)
    .option('--append-hash', 'the ConfigMaps and Secrets were applied with --append-hash')
    .addOption(new Option('--ignore-not-found').hideHelp());
  withSetFlags(command).action(async (flags: DeleteFlags) => {
    const options: RemoveOptions = {
      check: isDryRun(flags),
      wait: flags.wait && { timeout: flags.timeout },
      propagationPolicy: POLICIES[flags.cascade],
      gracePeriodSeconds: flags.gracePeriod,
      appendHash: flags.appendHash,
    };
    const run = await runSet(flags, 'Deleting', (cluster, objects, shared) =>
      cluster.removeAll(objects, { ...shared, ...options }),
    );
    reportActions(run, flags, isDryRun(flags));
  });
}
