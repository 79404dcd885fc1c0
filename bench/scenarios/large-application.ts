import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Arena, PERKIND } from '../arena.ts';

const CONFIG_MAPS = 9999;
const KEYS = 10;
/** As hexadecimal text, so that a ConfigMap has 5 KB, and compresses to half. */
const VALUE_BYTES = 240;
const LIBRARY = [process.execPath, 'bench/programs/application.mjs'];

const service = (port: number) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'web' },
  spec: { clusterIP: 'None', ports: [{ port }] },
});

/** Every value is new. With port 0 the server refuses the last object. */
function release(arena: Arena, name: string, port: number) {
  const items = Array.from({ length: CONFIG_MAPS }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: `item-${index}` },
    data: Object.fromEntries(
      Array.from({ length: KEYS }, (_, key) => [`key${key}`, randomBytes(VALUE_BYTES).toString('hex')]),
    ),
  }));
  const path = arena.save(`${name}.json`, { apiVersion: 'v1', kind: 'List', items: [...items, service(port)] });
  return { items, path };
}

function measureAll(arena: Arena, who: 'command' | 'library'): void {
  const [first, second, broken] = [release(arena, 'first', 80), release(arena, 'second', 80), release(arena, 'bad', 0)];
  const namespace = arena.newNamespace();
  const apply = (path: string) => [...PERKIND, 'apply', '--app', 'shop', '-n', namespace, '-f', path];
  const deploy = (path: string) => (who === 'command' ? apply(path) : [...LIBRARY, 'deploy', namespace, path]);
  const rollBack =
    who === 'command' ? [...PERKIND, 'app', 'rollback', 'shop', '-n', namespace] : [...LIBRARY, 'rollback', namespace];
  const fail =
    who === 'command'
      ? ['sh', '-c', '"$@"; test $? = 1', 'sh', ...apply(broken.path), '--rollback-on-failure']
      : [...LIBRARY, 'fail', namespace, broken.path];
  const steps = [
    { step: 'install', command: deploy(first.path), leaves: first },
    { step: 'change all', command: deploy(second.path), leaves: second },
    { step: 'roll back', command: rollBack, leaves: first },
    { step: 'fail and roll back', command: fail, leaves: first },
  ];

  const env = { NODE_OPTIONS: '--import ./bench/programs/stalls.mjs', STALLS: join(arena.plane.folder, 'stalls.json') };
  for (const { step, command, leaves } of steps) {
    const { seconds, megabytes } = arena.measure(command, env);
    arena.assertStored(namespace, leaves);
    const { stall, cpuStall } = JSON.parse(readFileSync(env.STALLS, 'utf8')) as { stall: number; cpuStall: number };
    const cells = [seconds.toFixed(0), megabytes.toFixed(0), stall.toFixed(2), cpuStall.toFixed(2)];
    console.log(`| ${who}: ${step} | ${cells.join(' | ')} |`);
  }
}

export async function largeApplication() {
  console.log('\n### An application of 10,000 objects and 50 MB (one run)\n');
  console.log('| | Seconds | Peak MB | Longest stall | In CPU time |\n|---|--:|--:|--:|--:|');
  for (const who of ['command', 'library'] as const) await Arena.run((arena) => measureAll(arena, who));
}
