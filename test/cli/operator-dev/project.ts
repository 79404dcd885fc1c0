import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readlinkSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { CLI } from '../../support/processes.ts';
import { linkLibraries, linkWorkspace } from '../../support/project.ts';

export const kindFile = (group, { spec = '', versions = '', options = '' } = {}) => `
import { defineKind } from '@perkind/core/crd';
import { z } from 'zod';
const spec = z.object({ text: z.string().optional(), ${spec} });
export const Note = defineKind({ group: '${group}', kind: 'Note', ${options} versions: { ${versions} v2: { spec, storage: true } } });
`;

/** For `versions`: an older one that needs conversion. */
export const older = (version) => `${version}: {
  spec: z.object({ words: z.string().optional() }),
  toStorage: ({ spec }) => ({ spec: { text: spec.words } }),
  fromStorage: ({ spec }) => ({ spec: { words: spec.text } }),
},`;

/** Copies each Note into a ConfigMap, after the text that prefix.ts exports. */
export const operatorFile = (name, { controls = '', reconcile = '', options = '', after = '' } = {}) => `
import { ConfigMap } from '@perkind/config-map';
import { admission, controller, operator } from '@perkind/core/operator';
import { Secret } from '@perkind/secret';
import { Note } from './kind.ts';
import { prefix } from './prefix.ts';
const copies = controller(Note, {
  owns: [ConfigMap], ${controls}
  async reconcile({ metadata: { name }, spec }, context) {
    ${reconcile}
    await context.ensure(ConfigMap, { metadata: { name }, data: { text: prefix + spec.text } });
  },
});
const trims = admission(Note, { mutate: ({ spec }) => void (spec.text = spec.text.trim()) });
export default operator({ name: '${name}', kinds: [Note], controllers: [copies], webhooks: [trims], ${options} });
${after}
`;

export const prefixFile = (prefix) => `export const prefix = '${prefix}';`;

/** The ids of the processes that work in a folder or below it. */
export const processesIn = (folder) =>
  readdirSync('/proc').filter((id) => {
    try {
      return /^\d+$/.test(id) && readlinkSync(`/proc/${id}/cwd`).startsWith(folder);
    } catch {
      return false;
    }
  });

export function linked(folder) {
  linkWorkspace(folder);
  linkLibraries(folder, 'zod');
  return folder;
}

/** Runs the command on the folder's operator.ts, until the test ends at the latest. */
export function startDev(folder, args, env = {}) {
  const child = spawn(process.execPath, [CLI, 'operator', 'dev', 'operator.ts', ...args], {
    cwd: folder,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  let unread = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (unread += text));
  return {
    child,
    /** Waits for these texts, and gives all that was printed since the last call. */
    async prints(...texts) {
      for (const text of texts) await expect.poll(() => unread, { timeout: 60_000, interval: 20 }).toContain(text);
      const read = unread;
      unread = '';
      return read;
    },
    /** By rename, as editors do. */
    save(name, content) {
      writeFileSync(join(folder, `${name}~`), content);
      renameSync(join(folder, `${name}~`), join(folder, name));
    },
    async end(signal) {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
