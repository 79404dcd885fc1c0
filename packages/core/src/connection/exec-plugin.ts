import { ExecAuth } from '@kubernetes/client-node/dist/exec_auth.js';
import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { ConfigError } from '../util/errors.ts';
import { dig } from '../util/json.ts';
import { errorMessage } from '../util/text.ts';
import { wordRemedy, type Remedy } from '../util/remedy.ts';
import type { Authenticator, LoginOptions } from './authenticator.ts';
import { pem } from './config-files.ts';
import type { Endpoint, ExecConfig } from './kubeconfig.ts';
import { permitPlugin } from './kuberc.ts';
import { startPlugin, stopPlugin } from './plugin-process.ts';

/** Time for a person to log in. */
const INTERACTIVE_TIMEOUT = 300_000;

function execInfo(exec: ExecConfig, endpoint: Endpoint, interactive: boolean): string {
  const cluster = exec.provideClusterInfo && {
    server: endpoint.server,
    'tls-server-name': endpoint.tlsServerName,
    'insecure-skip-tls-verify': endpoint.skipTLSVerify || undefined,
    'certificate-authority-data': pem(endpoint.caData, endpoint.caFile, 'certificate authority')?.toString('base64'),
    'proxy-url': endpoint.proxyUrl,
    config: endpoint.execConfig,
  };
  return JSON.stringify({
    apiVersion: exec.apiVersion,
    kind: 'ExecCredential',
    spec: { interactive, cluster: cluster || undefined },
  });
}

const ALLOW_LONGER: Remedy = { action: 'raise', option: 'requestTimeout' };

/** client-node's exec authenticator, given what kubectl gives a plugin: KUBERNETES_EXEC_INFO, a terminal and a deadline. */
export function execAuthenticator(exec: ExecConfig, endpoint: Endpoint, options: LoginOptions): Authenticator {
  const notInstalled = `is not installed. ${exec.installHint ?? ''}`;
  const command = exec.command && permitPlugin(exec.command);
  if (exec.command && !command)
    throw new ConfigError(`The credential plugin ${exec.command} ${notInstalled}`.trim(), { id: 'login-failed' });
  const { onPluginStderr, requestTimeout } = options;
  // Nobody would see a question that does not go to the terminal.
  const interactive = exec.interactiveMode !== 'Never' && !onPluginStderr && process.stdin.isTTY === true;
  const timeout = interactive && requestTimeout === undefined ? INTERACTIVE_TIMEOUT : options.timeout;
  const onStderr = onPluginStderr ?? ((text: string) => void process.stderr.write(text));
  if (exec.interactiveMode === 'Always' && !interactive)
    throw new ConfigError(`The credential plugin ${exec.command} needs a terminal`, { id: 'login-failed' });
  const env = [...(exec.env ?? []), { name: 'KUBERNETES_EXEC_INFO', value: execInfo(exec, endpoint, interactive) }];
  const user = { name: 'exec', exec: { ...exec, command, args: exec.args?.map(String) ?? [], env } };

  let child: ChildProcess | undefined;
  let isLate = false;
  function execFn(program: string, args: string[], spawnOptions: SpawnOptions) {
    const started = startPlugin(program, args, { ...spawnOptions, interactive, onStderr });
    isLate = false;
    const deadline = setTimeout(() => {
      isLate = true;
      stopPlugin(started);
    }, timeout);
    return (child = started.once('close', () => clearTimeout(deadline)));
  }
  const execAuth = Object.assign(new ExecAuth(), { execFn }) as Pick<ExecAuth, 'applyAuthentication'>;

  function describeCause(error: unknown): string {
    if (dig(error, 'code') === 'ENOENT') return notInstalled;
    if (isLate)
      return `did not answer in time (${timeout / 1000} s). If it waits for a login, ${wordRemedy(ALLOW_LONGER, options.wordRemedy)}`;
    // A parser's message would quote the output, which may hold a token.
    if (error instanceof SyntaxError || error instanceof TypeError) return 'did not print an ExecCredential';
    return `failed: ${errorMessage(error) || `it ended with ${child?.signalCode ?? `code ${child?.exitCode}`}`}`;
  }

  return async (credential, signal) => {
    signal.throwIfAborted();
    const stop = () => stopPlugin(child);
    for (const each of [signal, options.closed]) each.addEventListener('abort', stop);
    try {
      options.closed.throwIfAborted();
      await execAuth.applyAuthentication(user, credential);
    } catch (error) {
      options.closed.throwIfAborted();
      throw new ConfigError(`The credential plugin ${exec.command} ${describeCause(error)}`.trim(), {
        remedy: isLate ? ALLOW_LONGER : undefined,
        id: 'login-failed',
      });
    } finally {
      for (const each of [signal, options.closed]) each.removeEventListener('abort', stop);
    }
  };
}
