import { ExecAuth } from '@kubernetes/client-node/dist/exec_auth.js';
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { ConfigError } from '../util/errors.ts';
import { dig } from '../util/json.ts';
import { errorMessage } from '../util/text.ts';
import type { Authenticator } from './authenticator.ts';
import { pem } from './config-files.ts';
import type { Endpoint, ExecConfig } from './kubeconfig.ts';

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

function kill(plugin: ChildProcess | undefined): void {
  plugin?.kill('SIGKILL');
  // Its own children may hold the pipes open.
  plugin?.stdout?.destroy();
  plugin?.stderr?.destroy();
}

/** client-node's exec authenticator, given what kubectl gives a plugin: KUBERNETES_EXEC_INFO, a terminal and a deadline. */
export function execAuthenticator(exec: ExecConfig, endpoint: Endpoint, timeout: number): Authenticator {
  const interactive = exec.interactiveMode !== 'Never' && process.stdin.isTTY === true;
  if (exec.interactiveMode === 'Always' && !interactive)
    throw new ConfigError(`The credential plugin ${exec.command} needs a terminal`);
  const env = [...(exec.env ?? []), { name: 'KUBERNETES_EXEC_INFO', value: execInfo(exec, endpoint, interactive) }];
  const user = { name: 'exec', exec: { ...exec, args: exec.args?.map(String) ?? [], env } };

  let child: ChildProcess | undefined;
  function execFn(command: string, args: string[], options: SpawnOptions) {
    const started = spawn(command, args, { ...options, stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'pipe'] });
    if (interactive) started.stderr?.pipe(process.stderr);
    const deadline = setTimeout(() => kill(started), interactive ? INTERACTIVE_TIMEOUT : timeout);
    return (child = started.once('close', () => clearTimeout(deadline)));
  }
  const execAuth = Object.assign(new ExecAuth(), { execFn }) as Pick<ExecAuth, 'applyAuthentication'>;

  function describeCause(error: unknown): string {
    if (dig(error, 'code') === 'ENOENT') return `is not installed. ${exec.installHint ?? ''}`;
    if (child?.killed) return 'did not answer in time';
    // A parser's message would quote the output, which may hold a token.
    if (error instanceof SyntaxError || error instanceof TypeError) return 'did not print an ExecCredential';
    return `failed: ${errorMessage(error)}`;
  }

  return async (credential, signal) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => kill(child));
    await execAuth.applyAuthentication(user, credential).catch((error: unknown) => {
      throw new ConfigError(`The credential plugin ${exec.command} ${describeCause(error)}`.trim());
    });
  };
}
