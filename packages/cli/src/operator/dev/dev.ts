import { addAbortListener } from 'node:events';
import { relative, resolve } from 'node:path';
import { inspect } from 'node:util';
import { ConfigError, PerkindError } from '@perkind/core';
import { refuseEmptyAim } from '../../connection.ts';
import { interruptSignal } from '../../interrupt.ts';
import { print, printError } from '../../terminal.ts';
import { checkOperatorFile } from '../load.ts';
import { openNamedCluster } from './named-cluster.ts';
import { OperatorProcess } from './operator-process.ts';
import { Sources, stampOf } from './sources.ts';
import type { DevFlags, Run, Stage } from './stage.ts';
import { openThrowAwayCluster } from './throw-away-cluster.ts';

function checkFlags(flags: DevFlags): void {
  if (process.platform === 'win32') throw new ConfigError('operator dev needs Linux or macOS; on Windows, use WSL');
  refuseEmptyAim(flags);
  if (flags.kubeconfig && !flags.context)
    throw new ConfigError('--kubeconfig names no context. Add --context, or leave both out for a throw-away cluster');
  if (flags.namespace && !/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(flags.namespace))
    throw new ConfigError(`--namespace: ${JSON.stringify(flags.namespace)} is not the name of a namespace`);
}

/** Resolves when the process has ended. Whatever goes wrong is reported, as the next change may mend it. */
async function runAndReport(stage: Stage, run: Omit<Run, 'outline'>): Promise<void> {
  const { child, signal } = run;
  let outcome = 'The operator is not running';
  try {
    await stage.run({ ...run, outline: await child.next('loaded') });
  } catch (error) {
    // A process that has exited has said why.
    const isExit = child.hasExited && error instanceof Error && error.name === 'AbortError';
    if (!signal.aborted && !isExit) printError(error instanceof PerkindError ? error.message : inspect(error));
  }
  if (child.hasExited) outcome = `The operator has ended (${await child.ended})`;
  await child.stop();
  if (!signal.aborted) print(`${outcome}. Waiting for a change.\n`);
}

/** Runs the operator as its files are now, until one of them changes. */
async function runUntilChange(stage: Stage, file: string, flags: DevFlags, interrupt: AbortSignal): Promise<void> {
  const sources = new Sources();
  sources.add(resolve(file), stampOf(file));
  const child = new OperatorProcess(file, flags.namespace);
  child.channel.on('source', ({ path, stamp }) => sources.add(path, stamp));

  const ending = new AbortController();
  const { signal } = ending;
  function restart(reason: string): void {
    if (!signal.aborted) print(`\n${reason}. Restarting.\n`);
    ending.abort();
  }
  using _onInterrupt = addAbortListener(interrupt, () => ending.abort());
  const running = runAndReport(stage, { child, signal, restart });
  try {
    restart(`${relative('.', await sources.nextChange(signal))} has changed`);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  await Promise.all([child.stop(), running]);
}

export async function dev(file: string, flags: DevFlags): Promise<void> {
  checkFlags(flags);
  checkOperatorFile(file);
  const interrupt = interruptSignal(['SIGHUP']);
  const { context } = flags;
  const stage = context ? await openNamedCluster({ ...flags, context }) : await openThrowAwayCluster(flags);
  try {
    while (!interrupt.aborted) await runUntilChange(stage, file, flags, interrupt);
  } finally {
    await stage.close();
  }
}
