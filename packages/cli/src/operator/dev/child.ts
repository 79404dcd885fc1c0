// The operator's process. Its arguments are the file, and the namespace if one was given.
import { connect } from '@perkind/core';
import type { LocalInstaller, Log } from '@perkind/core/operator';
import { ignoreClosedPipes, printError } from '../../terminal.ts';
import { loadOperator } from '../load.ts';
import { describeError, printLogLine } from './log-line.ts';
import { Channel, type FromOperator, type ToOperator } from './messages.ts';
import { onImport, stampOf } from './sources.ts';

const [file = '', namespace] = process.argv.slice(2);
const command = new Channel<ToOperator, FromOperator>(process);
const stopping = new AbortController();
const { signal } = stopping;

const loggedErrors = new WeakSet<Error>();
const log: Log = (entry) => {
  if (entry.error instanceof Error) loggedErrors.add(entry.error);
  printLogLine(entry, file);
};

const local: LocalInstaller = {
  install(objects) {
    command.send('install', objects);
    return command.next('installed', signal);
  },
  confirm() {
    command.send('confirm', undefined);
    return command.next('confirmed', signal);
  },
};

async function run(): Promise<void> {
  const { operator } = await loadOperator(file);
  const { name, controllers } = operator;
  const objects = operator.objects({ namespace: namespace ?? `${name}-system` });
  command.send('loaded', { name, hasControllers: controllers.length > 0, objects });
  const { connection, isShared } = await command.next('start', signal);
  const cluster = await connect({ ...connection, onWarning: (message) => log({ level: 'warn', name, message }) });
  const options = isShared ? { webhooks: false, leaderElection: true } : { local };
  const running = await operator.start(cluster, { ...options, log, signal });
  if (!isShared) log({ level: 'info', name, message: `Running in the namespace ${cluster.namespace}` });
  await running.done;
}

ignoreClosedPipes();
command.on('stop', () => stopping.abort());
onImport((path) => command.send('source', { path, stamp: stampOf(path) }));
try {
  await run();
} catch (error) {
  const isKnown = signal.aborted || (error instanceof Error && loggedErrors.has(error));
  if (!isKnown) printError(describeError(error, file));
  process.exitCode = 1;
}
// The operator's file may have left timers and servers.
process.exit();
