import { toYaml, type KubernetesObject } from '@perkind/core';
import { stringifyJson } from '@perkind/core/json';
import { print } from './terminal.ts';

export const printObjects = (objects: KubernetesObject[], { output }: { output?: string }): void =>
  print(
    output === 'json' ? `${stringifyJson({ apiVersion: 'v1', kind: 'List', items: objects }, 2)}\n` : toYaml(objects),
  );

export const describeRendered = ({ length }: KubernetesObject[], folder: string): string =>
  `Rendered ${length} ${length === 1 ? 'object' : 'objects'} in ${folder}.\n`;
