import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';

export interface Daemon {
  hasExited(): boolean;
  logTail(): string;
  stop(): Promise<void>;
}

// The program is killed when its wrapper's input closes, which happens however this process ends, SIGKILL included.
const DIE_WITH_PARENT =
  'exec 3<&0; "$@" </dev/null & program=$!; (read -r _ <&3; kill -9 $program) 2>/dev/null & wait $program';

export function startDaemon(program: string, flags: string[], logFile: string): Daemon {
  const log = openSync(logFile, 'a');
  // Detached, so that Ctrl-C reaches the owner alone. The environment is bare, so that no proxy or kubeconfig leaks in.
  const child = spawn('/bin/sh', ['-c', DIE_WITH_PARENT, 'sh', program, ...flags], {
    stdio: ['pipe', log, log],
    detached: true,
    env: { PATH: process.env.PATH },
  });
  closeSync(log);
  const exited = once(child, 'exit');
  return {
    hasExited: () => child.exitCode !== null,
    logTail: () => readFileSync(logFile, 'utf8').slice(-2000),
    async stop() {
      child.stdin?.destroy();
      await exited;
    },
  };
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
