import { createMonitor } from '@perkind/core/controller';
import { defineKind, field } from '@perkind/core/crd';
import { controller, operator } from '@perkind/core/operator';
import { beforeAll, beforeEach, onTestFinished } from 'vitest';
import { z } from 'zod';
import { unique } from '../../support/cluster.ts';

const spec = z.object({ schedule: field.immutable(z.string()).optional(), mode: z.string().optional() });
const statusWith = (conditions) =>
  z.object({
    observedGeneration: z.int().optional(),
    lastRun: z.string().optional(),
    address: field.immutable(z.string()).optional(),
    conditions: conditions.optional(),
  });
const plainCondition = z.object({ type: z.string(), status: z.string(), reason: z.string().optional() });
const COLUMNS = [{ name: 'Ready', type: 'string', jsonPath: '.status.conditions[?(@.type=="Ready")].status' }];

export const READY = { type: 'Ready', status: 'True', reason: 'Done' };

/** Kinds of this file's own, and for each test a new namespace. */
export function useBackups(t) {
  const group = `${unique('g')}.example`;
  const define = (kind, version) => defineKind({ group, kind, versions: { v1: { spec, ...version } } });
  const Backup = define('Backup', { status: statusWith(field.conditions()), columns: COLUMNS });
  const kinds = {
    Backup,
    /** Its conditions are one value to an apply, and have few fields. */
    Plain: define('Plain', { status: statusWith(z.array(plainCondition)) }),
    Required: define('Required', { status: z.object({ conditions: field.conditions() }) }),
    Phased: define('Phased', { status: z.object({ phase: z.string(), conditions: z.array(plainCondition) }) }),
    Old: define('Old', { status: statusWith(field.conditions()), deprecated: 'Old is going away' }),
  };
  beforeAll(() => t.install(...Object.values(kinds).map(({ crd }) => crd)));
  beforeEach(async () => {
    t.namespace = unique('test');
    await t.cluster.request('/api/v1/namespaces', { method: 'POST', body: { metadata: { name: t.namespace } } });
    t.cluster = await t.connect();
  });
  const stored = (kind = Backup) => t.stored(`${kind.plural}.${group}`, 'a');

  /** Runs an operator on a connection of its own, until the end of the test. */
  async function run(options, { kind = Backup, own = Object.values(kinds), others = [], cluster } = {}) {
    const [logs, writes, monitor] = [[], [], await createMonitor({ metrics: true })];
    const connection = cluster ?? (await t.connect());
    connection.onRequest(({ method, path }) => method !== 'GET' && writes.push(path));
    const controllers = [options, ...others].map((one) => controller(kind, { backoff: { max: 20 }, ...one }));
    const backups = operator({ name: 'backups', namespace: t.namespace, kinds: own, controllers });
    const running = await backups.start(connection, { log: (entry) => logs.push(entry), monitor });
    onTestFinished(() => running.stop());
    const complaints = () => logs.filter(({ level }) => level !== 'info');
    return { ...running, logs, complaints, writes, monitor };
  }

  return {
    ...kinds,
    group,
    run,
    stored,
    put: (given = {}, kind = Backup) => t.api(kind).ensure({ metadata: { name: 'a' }, spec: given }),
    ready: (kind) => stored(kind).status?.conditions?.find(({ type }) => type === 'Ready'),
    events: () => t.stored('events', `--field-selector=involvedObject.apiVersion=${group}/v1`)?.items ?? [],
  };
}

/** A reconcile that counts its calls, and throws while `error` is set. */
export function flaky(work = () => {}) {
  const self = {
    calls: 0,
    error: undefined,
    async reconcile(object, context) {
      self.calls++;
      await work(object, context);
      if (self.error) throw self.error;
    },
    /** Resolves once so many more have ended. */
    async after(count) {
      for (const until = self.calls + count; self.calls <= until;) await new Promise((done) => setTimeout(done, 5));
    },
  };
  return self;
}
