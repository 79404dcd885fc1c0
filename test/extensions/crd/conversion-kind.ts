import { defineKind, field } from '@perkind/core/crd';
import { z } from 'zod';

const name = z.string().min(1).max(20);
const replicas = z.int32().min(0).default(1);
const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };

export const V1 = {
  spec: z.object({
    gigabytes: z.int32().min(1),
    replicas,
    class: z.enum(['small', 'big']).optional(),
    users: field.keyedList(z.array(z.object({ name, email: name.optional() })).max(20), 'name').optional(),
    rules: z.array(z.object({ host: name })).optional(),
    schedule: name.optional(),
    legacy: name.optional(),
    mode: z.enum(['old', 'older']).default('old'),
  }),
  status: z.object({ replicas: z.int32().optional(), phase: name.optional() }),
  scale,
};

export const V2 = {
  spec: z.object({
    storage: z.object({ gigabytes: z.int32().min(1), encrypted: field.immutable(z.boolean().optional()) }),
    replicas,
    class: z.enum(['small', 'medium', 'large']).optional(),
    users: field
      .keyedList(z.array(z.object({ name, email: name.optional(), role: name.optional() })).max(20), 'name')
      .optional(),
    rules: z.array(z.object({ host: name, port: z.int32().optional() })).optional(),
    backup: z.object({ schedule: name.optional(), days: z.int32().min(1).default(30) }).optional(),
    tier: z.enum(['free', 'gold']).default('free'),
    quorum: field.rule(z.int32(), 'self % 2 == 1', 'must be odd').optional(),
    notes: z.record(z.string(), z.string()).optional(),
  }),
  status: z.object({ replicas: z.int32().optional(), primary: name.optional(), error: name.optional() }),
  scale,
};

// Both also return fields that the other version lacks, as a spread does.
export const up = ({ spec, status }) => ({
  spec: {
    ...spec,
    storage: { gigabytes: spec.gigabytes },
    class: spec.class === 'big' ? 'large' : spec.class,
    backup: spec.schedule === undefined ? undefined : { schedule: spec.schedule },
  },
  status: { replicas: status?.replicas },
});

export const down = ({ spec, status }) => ({
  spec: {
    ...spec,
    gigabytes: spec.storage.gigabytes,
    class: spec.class && (spec.class === 'small' ? 'small' : 'big'),
    schedule: spec.backup?.schedule,
  },
  status,
});

export const defineStore = (group: string, versions?) =>
  defineKind({
    group,
    kind: 'Store',
    versions: versions ?? { v1: { ...V1, toStorage: up, fromStorage: down }, v2: { ...V2, storage: true } },
  });

/** A spec of v2 with every sort of field that v1 cannot hold. */
export const RICH = {
  storage: { gigabytes: 5, encrypted: true },
  replicas: 2,
  class: 'medium',
  users: [
    { name: 'ann', role: 'admin' },
    { name: 'bob', role: 'reader' },
  ],
  rules: [
    { host: 'a', port: 1 },
    { host: 'b', port: 2 },
  ],
  backup: { schedule: 'daily', days: 7 },
  tier: 'gold',
};

/** What v1 shows of it. */
export const RICH_AT_V1 = {
  gigabytes: 5,
  replicas: 2,
  class: 'big',
  users: [{ name: 'ann' }, { name: 'bob' }],
  rules: [{ host: 'a' }, { host: 'b' }],
  schedule: 'daily',
  mode: 'old',
};
