import { ConfigMap } from '@perkind/config-map';
import { defineKind, field } from '@perkind/core/crd';
import { controller } from '@perkind/core/operator';
import { z } from 'zod';
import { unique } from '../../support/cluster.ts';

const status = z.object({ observedGeneration: z.int().optional(), conditions: field.conditions().optional() });

/** A kind in a group of its own, in two releases. The second calls `text` `body`, and adds `author`. */
export function defineNotes(options = {}) {
  const names = { group: `${unique('g')}.example`, kind: 'Note', ...options };
  const v1 = { spec: z.object({ text: z.string() }), status };
  const Note = defineKind({ ...names, versions: { v1 } });
  const NewerNote = defineKind({
    ...names,
    versions: {
      v1: {
        ...v1,
        toStorage: ({ spec, status }) => ({ spec: { body: spec.text }, status }),
        fromStorage: ({ spec, status }) => ({ spec: { text: spec.body }, status }),
      },
      v2: { spec: z.object({ body: z.string(), author: z.string().optional() }), status, storage: true },
    },
  });
  const note = (name, text) => ({ apiVersion: `${names.group}/v1`, kind: 'Note', metadata: { name }, spec: { text } });
  return { Note, NewerNote, note, resource: `notes.${names.group}` };
}

/** Keeps a ConfigMap with each Note's text. */
export const copying = (Note, options = {}) =>
  controller(Note, {
    owns: [ConfigMap],
    async reconcile({ metadata: { name }, spec }, context) {
      await context.ensure(ConfigMap, { metadata: { name }, data: { text: spec.text ?? spec.body } });
      await context.setStatus({ conditions: [{ type: 'Ready', status: 'True', reason: 'Copied' }] });
    },
    ...options,
  });
