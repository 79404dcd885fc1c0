import { ConfigError, type RemoveOptions } from '@perkind/core';
import { Option, type Command } from 'commander';
import { duration, toggle, wholeNumber } from '../flags.ts';
import { reportActions } from '../report.ts';
import { dryRunOption, isDryRun, runSet, withSetFlags, type SetFlags } from '../sets.ts';

const POLICIES = { background: 'Background', foreground: 'Foreground', orphan: 'Orphan' } as const;

interface DeleteFlags extends SetFlags {
  cascade: keyof typeof POLICIES;
  gracePeriod?: number;
  appendHash?: boolean;
  dryRun?: string | boolean;
  wait: boolean;
  timeout?: number;
}

/** An empty flag would fall back to the kubeconfig's choice, and in an impossible namespace all would seem absent. */
function checkAim(flags: DeleteFlags): void {
  const empty = (['namespace', 'context', 'cluster', 'server', 'kubeconfig'] as const).find(
    (name) => flags[name] === '',
  );
  if (empty) throw new ConfigError(`--${empty} is empty, so nothing was deleted: give it a value, or leave it out`);
  if (flags.namespace && !/^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/.test(flags.namespace)) {
    throw new ConfigError(
      `--namespace ${JSON.stringify(flags.namespace)} cannot exist: a namespace has up to 63 lower-case letters, digits and inner "-"`,
    );
  }
}

export function addDelete(program: Command): void {
  const command = program
    .command('delete')
    .description('delete the objects in some manifests; one that is absent already is no error')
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
    checkAim(flags);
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
