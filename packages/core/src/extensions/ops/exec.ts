import {
  ApiError,
  ConfigError,
  ConnectionError,
  PerkindError,
  type Cluster,
  type Remedy,
  type Status,
  type Stream,
} from '../../entry/client.ts';
import { checkOptions } from '../../util/check-options.ts';
import { isList, parseJson } from '../../util/json.ts';
import { describeTarget } from '../../util/text.ts';
import { abortable, anySignal } from '../../util/time.ts';
import { mayRefuseProtocol } from '../../util/server-messages.ts';
import { Outputs, send, sendAll, toText } from './channels.ts';
import { checkWriteTarget, findContainer, podPath, toTarget, type Container } from './targets.ts';
import type { ExecOptions, ExecResult, Output, PodTarget, Terminal, TypedTarget } from './types.ts';

const CHANNELS = { stdin: 0, stdout: 1, stderr: 2, status: 3, resize: 4, close: 255 };
/** Only this one can end the input. */
const WITH_CLOSE = 'v5.channel.k8s.io';
const OPTIONS = {
  stdin: true,
  stdout: true,
  stderr: true,
  tty: true,
  maxBuffer: true,
  signal: true,
  encoding: ['utf8', 'buffer'],
} as const;

const LACKS_CLOSE =
  `The stream protocol ${WITH_CLOSE} was refused, and only that can end the input of a command. It needs Kubernetes 1.30 ` +
  'with the feature gate TranslateStreamCloseWebsocketRequests, which OpenShift 4.17 to 4.21 lack. ' +
  'Put the input in a file with copyTo, and have the command read that';

type Input = NonNullable<ExecOptions['stdin']>;

export interface RunOptions extends Omit<ExecOptions, 'stdin'> {
  /** A function is for a command that can do without the end of its input, and is told whether there will be one. */
  stdin?: Input | ((hasEnd: boolean) => Input);
}

async function open(cluster: Cluster, { pod, container }: Container, command: readonly string[], options: RunOptions) {
  const { stdin, tty, signal } = options;
  const streams = { stdin: stdin !== undefined, stdout: true, stderr: !tty, tty: Boolean(tty) };
  const query = new URLSearchParams([
    ...command.map((argument): [string, string] => ['command', argument]),
    ...Object.entries({ container, ...streams }).map(([name, value]): [string, string] => [name, String(value)]),
  ]);
  // Without v5 the command would wait for ever for the end of its input, so it is better not to start it.
  const needsClose = streams.stdin && !tty && typeof stdin !== 'function';
  const protocols = needsClose ? [WITH_CLOSE] : [WITH_CLOSE, 'v4.channel.k8s.io'];
  const path = `${podPath(pod, 'exec')}?${query.toString()}`;
  return cluster.openStream(path, protocols, { target: toTarget(pod), signal }).catch((error: unknown) => {
    if (needsClose && error instanceof ApiError && mayRefuseProtocol(error.status.message ?? ''))
      error.message += `. ${LACKS_CLOSE}`;
    throw error;
  });
}

/** The server's last message. Anything but an exit code means that the command did not run, or not to its end. */
function readExitCode({ pod, container }: Container, message: Uint8Array): number {
  const status = parseJson(toText(message)) as Status & { status?: string };
  const exit = status.details?.causes?.find(({ reason }) => reason === 'ExitCode');
  if (status.status === 'Success' || exit) return Number(exit?.message ?? 0);
  throw new ApiError(
    toTarget(pod),
    { ...status, code: status.code ?? 500 },
    `container ${container}: ${status.message}`,
  );
}

function followSize(socket: Stream, terminal: Terminal): void {
  const resize = () =>
    void send(socket, CHANNELS.resize, Buffer.from(JSON.stringify({ Width: terminal.columns, Height: terminal.rows })));
  resize();
  terminal.on?.('resize', resize);
  socket.once('close', () => terminal.off?.('resize', resize));
}

async function sendInput(socket: Stream, given: NonNullable<RunOptions['stdin']>): Promise<void> {
  const hasEnd = socket.protocol === WITH_CLOSE;
  const stdin = typeof given === 'function' ? given(hasEnd) : given;
  await sendAll(socket, CHANNELS.stdin, typeof stdin === 'string' || stdin instanceof Uint8Array ? [stdin] : stdin);
  if (hasEnd) await send(socket, CHANNELS.close, Buffer.of(CHANNELS.stdin));
}

/** Runs a command in a container that has been chosen. */
export async function run(
  cluster: Cluster,
  place: Container,
  command: readonly string[],
  options: RunOptions,
): Promise<ExecResult<Buffer>> {
  const { stdin, tty, maxBuffer = 2 ** 26 } = options;
  const name = describeTarget(toTarget(place.pod));
  const socket = await open(cluster, place, command, options);
  const { promise: exited, resolve, reject } = Promise.withResolvers<number>();
  const failed = Promise.withResolvers<never>();
  const outputs = new Outputs(socket, failed.reject);
  const collected: Uint8Array[][] = [[], [], []];
  let room = maxBuffer;

  function take(channel: number, output: Output | undefined, bytes: Uint8Array): void {
    if (output) return outputs.write(output, bytes);
    room -= bytes.length;
    if (room < 0) {
      const remedy: Remedy = { action: 'raise', option: 'maxBuffer' };
      const remedies: Remedy[] = [{ action: 'set', option: 'stdout' }, remedy];
      const advice = [...new Set(remedies.map((one) => cluster.wordRemedy(one)))].join(', or ');
      throw new PerkindError(`${name}: the output is over ${maxBuffer} bytes; ${advice}`, {
        id: 'output-too-large',
        remedy,
      });
    }
    collected[channel]?.push(bytes);
  }

  socket.on('message', (message) => {
    const channel = message[0];
    const bytes = message.subarray(1);
    try {
      if (bytes.length && channel === CHANNELS.stdout) take(channel, options.stdout, bytes);
      if (bytes.length && channel === CHANNELS.stderr) take(channel, options.stderr, bytes);
      if (bytes.length && channel === CHANNELS.status) resolve(readExitCode(place, bytes));
    } catch (error) {
      reject(error);
    }
  });
  const lost = `${name}: the connection was lost before the command ended, so its outcome is unknown`;
  socket.once('close', () => reject(new ConnectionError(lost, { mayHaveWritten: true })));
  socket.resume();
  if (typeof tty === 'object') followSize(socket, tty);
  if (stdin !== undefined) sendInput(socket, stdin).catch(reject);

  const stop = anySignal(options.signal, cluster.closed);
  try {
    const finished = exited.then((code) => outputs.flushed().then(() => code));
    const exitCode = await abortable(Promise.race([failed.promise, finished]), stop);
    return { exitCode, stdout: Buffer.concat(collected[1] ?? []), stderr: Buffer.concat(collected[2] ?? []) };
  } catch (error) {
    stop.throwIfAborted();
    throw error;
  } finally {
    socket.terminate();
  }
}

/** With the output as bytes. */
export function exec(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  command: readonly string[],
  options: ExecOptions & { encoding: 'buffer' },
): Promise<ExecResult<Uint8Array>>;
/**
 * Runs a command in a container, with no shell. Any exit code is a result; a lost connection is an error.
 * @example const { exitCode, stdout } = await exec(cluster, { kind: 'Deployment', name: 'web' }, ['cat', '/etc/hostname']);
 */
export function exec(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  command: readonly string[],
  options?: ExecOptions & { encoding?: 'utf8' },
): Promise<ExecResult>;
export async function exec(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  command: readonly string[],
  options: ExecOptions & { encoding?: 'utf8' | 'buffer' } = {},
): Promise<ExecResult<string | Uint8Array>> {
  checkOptions('exec', options, OPTIONS);
  checkWriteTarget(target);
  if (!isList(command) || !command.length || !command.every((argument) => typeof argument === 'string'))
    throw new ConfigError("exec takes the command as a list of strings; for a shell, give ['sh', '-c', text]");
  const result = await run(cluster, await findContainer(cluster, target, options.signal), command, options);
  return options.encoding === 'buffer'
    ? result
    : { ...result, stdout: result.stdout.toString(), stderr: result.stderr.toString() };
}
