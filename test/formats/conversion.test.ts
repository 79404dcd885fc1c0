import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineKind, field } from '@perkind/core/crd';
import { expect, test } from 'vitest';
import { z } from 'zod';

const [text, number] = [z.string().max(20), z.int32()];
const users = (more) => field.keyedList(z.array(z.object({ name: text, ...more })), 'name').optional();
const rules = (more) => z.array(z.object({ host: text, ...more })).optional();

// The samples were written by this kind, so it stays as it is.
const Store = defineKind({
  group: 'example.com',
  kind: 'Store',
  versions: {
    v1: {
      spec: z.object({ size: number, legacy: text.optional(), users: users({}), rules: rules({}) }),
      toStorage: ({ spec }) => ({ spec }),
      fromStorage: ({ spec }) => ({
        spec: {
          ...spec,
          size: Math.ceil(spec.size),
          users: spec.users?.filter(({ role }) => role !== 'robot').sort((a, b) => (a.name < b.name ? -1 : 1)),
        },
      }),
    },
    v2: {
      spec: z.object({
        size: z.number(),
        users: users({ role: text.optional() }),
        rules: rules({ port: number.optional() }),
        notes: z.record(z.string(), text).optional(),
      }),
      storage: true,
    },
  },
});

/** Objects with the annotations of format 1, each with the spec that it has in the other version. Never regenerated. */
const samples = JSON.parse(readFileSync(join(import.meta.dirname, 'conversion-1/objects.json'), 'utf8'));

test.each(samples)('annotations of format 1 give back $keeps', ({ object, version, spec }) => {
  expect(Store.convert(object, version).spec).toEqual(spec);
  const changed = { ...object, spec: { ...object.spec, size: 9 } };
  expect(Store.convert(changed, version).spec).toEqual({ ...spec, size: 9 });
});
