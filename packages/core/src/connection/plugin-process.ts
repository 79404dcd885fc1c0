import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { toWindowsCommand } from './windows-command.ts';

interface PluginProcessOptions extends SpawnOptions {
  interactive: boolean;
  onStderr: (text: string) => void;
}

/** Long enough to read what an ended process left in its pipe. */
const DRAIN_TIME = 100;

export function stopPlugin(plugin: ChildProcess | undefined): void {
  plugin?.kill('SIGKILL');
  // Its own children may hold the pipes open.
  plugin?.stdout?.destroy();
  plugin?.stderr?.destroy();
}

function relayStderr(plugin: ChildProcess, onStderr: (text: string) => void): void {
  let isLineOpen = false;
  plugin.stderr?.setEncoding('utf8').on('data', (text: string) => {
    isLineOpen = !text.endsWith('\n');
    onStderr(text);
  });
  // What the program prints next starts a line of its own.
  plugin.once('close', () => isLineOpen && onStderr('\n'));
  // A browser that the plugin opened keeps its stderr, and is not waited for.
  plugin.once('exit', () => setTimeout(() => setImmediate(() => plugin.stderr?.destroy()), DRAIN_TIME).unref());
}

export function startPlugin(name: string, given: string[], options: PluginProcessOptions): ChildProcess {
  const found = process.platform === 'win32' ? toWindowsCommand(name, given) : { command: name, args: given };
  if (!found) throw Object.assign(new Error(`${name} is not on the PATH`), { code: 'ENOENT' });
  const { command, args, ...quoting } = found;
  const { interactive, onStderr, ...rest } = options;
  const plugin = spawn(command, args, {
    ...rest,
    ...quoting,
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'pipe'],
  });
  relayStderr(plugin, onStderr);
  return plugin;
}
