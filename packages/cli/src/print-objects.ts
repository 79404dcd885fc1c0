import { toYaml, type KubernetesObject } from '@perkind/core';
import { stringifyJson } from '@perkind/core/json';
import { writeRenderedFolder } from './rendered-folder.ts';
import { print } from './terminal.ts';

export const printObjects = (objects: KubernetesObject[], { output }: { output?: string }): void =>
  print(
    output === 'json' ? `${stringifyJson({ apiVersion: 'v1', kind: 'List', items: objects }, 2)}\n` : toYaml(objects),
  );

export const describeRendered = ({ length }: KubernetesObject[], folder: string): string =>
  `Rendered ${length} ${length === 1 ? 'object' : 'objects'} in ${folder}.\n`;

/** Writes them into the folder of `--out`, or else prints them. */
export function outputObjects(objects: KubernetesObject[], flags: { out?: string; output?: string }): void {
  if (!flags.out) return printObjects(objects, flags);
  writeRenderedFolder(flags.out, objects);
  print(describeRendered(objects, flags.out));
}
