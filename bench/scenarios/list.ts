import { strictEqual } from 'node:assert';
import { Arena } from '../arena.ts';
import { compare } from '../measure.ts';

export const list = () =>
  Arena.run((arena) => {
    const run = (program: string, args: string[], env = {}) =>
      arena.measure([process.execPath, `bench/programs/${program}.mjs`, ...args], env);
    function filledWith(count: number) {
      const namespace = arena.newNamespace();
      run('https', ['apply', namespace, arena.configMaps(count).path]);
      return (program: string, env = {}) =>
        () => {
          const sample = run(program, ['list', namespace], env);
          strictEqual(Number(sample.output), count);
          return sample;
        };
    }
    const [many, few] = [filledWith(50_000), filledWith(10_000)];
    compare('List 50,000 ConfigMaps', 5, {
      perkind: many('perkind'),
      'client-node': many('client-node'),
      'client-node, paged by hand': many('client-node', { PAGE_SIZE: '500' }),
      'node:https': many('https'),
      'perkind, 10,000': few('perkind'),
    });
  });
