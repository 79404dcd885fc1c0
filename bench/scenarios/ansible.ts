import { join } from 'node:path';
import { Arena, PERKIND } from '../arena.ts';
import { compare, timed } from '../measure.ts';

export const ansible = () =>
  Arena.run((arena) => {
    const { items } = arena.configMaps(20);
    const into = (name: string) => join(arena.plane.folder, name);
    timed([...PERKIND, 'generate', '--ansible', into('library'), '--collection', into('collections')]);
    const playing = (module: string) => () => {
      const namespace = arena.newNamespace();
      const tasks = items.map((definition) => ({ [module]: { namespace, definition } }));
      const playbook = arena.save('playbook.yml', [{ hosts: 'localhost', gather_facts: false, tasks }]);
      const options = ['-i', 'localhost,', '-c', 'local', '-e', 'ansible_python_interpreter=/usr/bin/python3'];
      const sample = arena.measure(['ansible-playbook', ...options, playbook], { LC_ALL: 'C.UTF-8' });
      arena.assertStored(namespace, { items });
      return sample;
    };
    compare('20 Ansible tasks', 3, {
      'perkind.core.k8s': playing('perkind.core.k8s'),
      'perkind.core.k8s_v1_config_map': playing('perkind.core.k8s_v1_config_map'),
      "the library's k8s": playing('k8s'),
      'kubernetes.core.k8s': playing('kubernetes.core.k8s'),
    });
  });
