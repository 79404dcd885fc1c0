import { unifiedDiff, type EnsureOptions, type SetEntry } from '@perkind/core';
import { Option, type Command } from 'commander';
import { collect, duration, toggle } from '../flags.ts';
import { report, reportActions, resourceName } from '../report.ts';
import { dryRunOption, isDryRun, runSet, withSetFlags, type SetFlags } from '../sets.ts';
import { colourDiff, type Span } from '../terminal.ts';

interface EnsureFlags
  extends
    SetFlags,
    Pick<EnsureOptions, 'strategy' | 'conflicts' | 'adopt' | 'recreate' | 'allowDataLoss' | 'appendHash'> {
  validate?: string | boolean;
  dryRun?: string | boolean;
  wait?: boolean;
  timeout?: number;
}

const withEnsureFlags = (command: Command) =>
  withSetFlags(
    command
      .addOption(
        new Option('--strategy <name>', 'how to write (default: apply, on the server)').choices([
          'apply',
          'client-apply',
          'patch',
          'replace',
        ]),
      )
      .addOption(
        new Option(
          '--conflicts <policy>',
          "take another manager's field with a warning (the default), or refuse",
        ).choices(['force', 'fail']),
      )
      .option('--field-manager <name>', 'the owner of the fields that are written (default: perkind)')
      .option('--adopt <manager>', "make another field manager's fields ours, such as helm's (repeatable)", collect)
      .option('--recreate', 'delete and create an object whose immutable field must change')
      .option('--allow-data-loss', 'let --recreate delete a Namespace, CRD, volume or claim')
      .option('--append-hash', 'add a hash of the content to the names of ConfigMaps and Secrets')
      .addOption(
        new Option('--validate [mode]', 'check every object against its schema before the first write').choices([
          'strict',
          'warn',
          'true',
          'false',
        ]),
      )
      // Both say what is the default here, and are taken so that a kubectl command line works as it is.
      .addOption(new Option('--server-side').implies({ strategy: 'apply' }).hideHelp())
      .addOption(new Option('--force-conflicts').implies({ conflicts: 'force' }).hideHelp()),
  );

function ensureAll(flags: EnsureFlags, check: boolean) {
  const { strategy, conflicts, adopt, recreate, allowDataLoss, appendHash, validate = 'false', wait, timeout } = flags;
  const options: EnsureOptions = {
    strategy,
    conflicts,
    adopt,
    recreate,
    allowDataLoss,
    appendHash,
    check,
    validate: validate !== 'false' && { onProblem: validate === 'warn' ? 'warn' : 'fail' },
    wait: wait && { timeout },
  };
  return runSet(flags, check ? 'Checking' : 'Applying', (cluster, objects, shared) =>
    cluster.ensureAll(objects, { ...shared, ...options, timeout }),
  );
}

export function addApply(program: Command): void {
  const command = program
    .command('apply')
    .description('create or update the objects in some manifests, in the order of their dependencies')
    .addOption(dryRunOption())
    .addOption(toggle('--wait', 'wait until every object is ready'))
    .option('--timeout <duration>', 'how long to wait for the whole set (default: 5m)', duration);
  withEnsureFlags(command).action(async (flags: EnsureFlags) => {
    const run = await ensureAll(flags, isDryRun(flags));
    reportActions(run, flags, isDryRun(flags));
  });
}

/** The lines of a diff alone would make a recreate look like an update. */
async function describeChange(entry: SetEntry): Promise<Span[]> {
  const diff = colourDiff(await unifiedDiff(entry));
  if (entry.action !== 'recreated') return diff;
  return [{ text: `# ${resourceName(entry)} will be destroyed and created again`, colour: 'red' }, '\n', ...diff];
}

export function addDiff(program: Command): void {
  const command = program
    .command('diff')
    .description('show what apply would change; exits 0 for nothing, 1 for changes, 2 for a failure');
  withEnsureFlags(command).action(async (flags: EnsureFlags) => {
    const run = await ensureAll(flags, true);
    const diffs = await Promise.all(run.results.map(describeChange));
    const exitCode = run.exitCode ? Math.max(run.exitCode, 2) : Number(run.results.some(({ changed }) => changed));
    report({ ...run, exitCode }, flags, () => diffs.flat());
  });
}
