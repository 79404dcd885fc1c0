import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from './files.ts';

export const CLI = join(ROOT, 'dist/cli/perkind.js');

/** Runs a program to its end. The promise also has the `child`. */
export function run(command, args, { input = '', env = {}, ...options } = {}) {
  const child = spawn(command, args, { ...options, env: { ...process.env, ...env } });
  child.stdin.on('error', () => {}).end(typeof input === 'object' ? JSON.stringify(input) : input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return Object.assign(
    ended.then(([stdout, stderr, [code]]) => ({ code, stdout, stderr })),
    { child },
  );
}

export async function succeeding(running) {
  const result = await running;
  if (result.code !== 0)
    throw new Error(`Exit code ${result.code}\n${result.stdout.slice(-3000)}\n${result.stderr.slice(-3000)}`);
  return result;
}

export const perkind = (args, options = {}) => run(process.execPath, [CLI, ...args], options);

export const generate = (args, options = {}) => succeeding(perkind(['generate', ...args], options));
