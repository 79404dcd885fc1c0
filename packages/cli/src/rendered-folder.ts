import { join } from 'node:path';
import { ConfigError, toYaml, type KubernetesObject } from '@perkind/core';
import { readTarget } from '@perkind/core/manifest';
import { formatGroupKind, splitApiVersion } from '@perkind/core/spec';

const fs = process.getBuiltinModule('node:fs');

/** Only a file that starts so is ever replaced or deleted. */
const HEADER = '# Written by perkind render. Do not edit.';
const LONGEST_NAME = 200;

/** kubectl applies a folder in the order of its names, and other objects need these. */
const APPLIED_FIRST = ['Namespace', 'CustomResourceDefinition.apiextensions.k8s.io'];

function fileName(object: KubernetesObject): string {
  const { apiVersion = '', kind, namespace, name } = readTarget(object);
  const groupKind = formatGroupKind({ group: splitApiVersion(apiVersion).group, kind });
  const parts = [APPLIED_FIRST.includes(groupKind) && '0', groupKind, namespace, name].filter(Boolean);
  const portable = parts
    .join('_')
    .toLowerCase()
    .replaceAll(/[^\w.-]/g, '-');
  return `${portable.slice(0, LONGEST_NAME)}.yaml`;
}

/** Writes a file for each object, and deletes those of an earlier render, so that a dropped object is not applied again. */
export function writeRenderedFolder(folder: string, objects: KubernetesObject[]): void {
  // Objects whose names differ only in what a file's name cannot hold share a file.
  const files = Array.from(Map.groupBy(objects, fileName), ([name, group]) => ({
    name,
    text: `${HEADER}\n${toYaml(group)}`,
    mode: group.some(({ kind }) => kind === 'Secret') ? 0o600 : 0o666,
  }));
  fs.mkdirSync(folder, { recursive: true });
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name.endsWith('.yaml'));
  const isRendered = (entry: (typeof entries)[number]) =>
    entry.isFile() && fs.readFileSync(join(folder, entry.name), 'utf8').startsWith(HEADER);
  const { earlier = [], foreign = [] } = Object.groupBy(entries, (entry) =>
    isRendered(entry) ? 'earlier' : 'foreign',
  );

  const inTheWay = foreign.find((entry) => files.some(({ name }) => name === entry.name.toLowerCase()));
  if (inTheWay)
    throw new ConfigError(
      `${join(folder, inTheWay.name)} was not written by perkind render; move it, or give another folder to --out`,
    );
  for (const { name } of earlier) fs.rmSync(join(folder, name));
  for (const { name, text, mode } of files) fs.writeFileSync(join(folder, name), text, { mode, flag: 'wx' });
}
