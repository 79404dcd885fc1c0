import { ConfigMap } from '@perkind/config-map';
import { InvalidError } from '@perkind/core';
import { admission } from '@perkind/core/operator';
import { ClusterRole } from '@perkind/cluster-role';
import { Deployment } from '@perkind/deployment';
import { Deployment as SnakeDeployment } from '@perkind/deployment/snake';
import { Namespace } from '@perkind/namespace';
import { Secret } from '@perkind/secret';
import { ServiceAccount } from '@perkind/service-account';
import { ValidatingWebhookConfiguration } from '@perkind/validating-webhook-configuration';
import { inspect } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { webhookConfigurations } from '../../../packages/core/src/extensions/operator/admission/configurations.ts';
import { admissionRoutes } from '../../../packages/core/src/extensions/operator/admission/routes.ts';
import { serveWebhooks } from '../../../packages/core/src/extensions/operator/webhooks/server.ts';
import { makeCertificate } from '../../support/certificates.ts';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { useFolders } from '../../support/files.ts';
import { configMap, crdOf, deployment, FREE_FORM, objectOf } from '../../support/objects.ts';
import { run } from '../../support/processes.ts';

const t = useSharedCluster();
const keyPair = makeCertificate(useFolders()(), 'webhooks');
const HOME = 'the-operators-namespace';

/** The webhooks run in this process, so kubectl must not block it. */
const kubectl = (args, input) =>
  run(t.access.kubectl, ['--kubeconfig', t.access.kubeconfig, '-n', t.namespace, ...args], {
    input,
    env: { HOME: t.access.folder },
  });
const create = (object, ...flags) => kubectl(['create', '-f', '-', ...flags], object);

/** Serves the webhooks until the test ends, and resolves once the API server calls them. */
async function install(webhooks, more = {}) {
  const name = unique('admission');
  // It is in both configurations, and so tells when each is in force.
  const warnOf = (phase) => (_, context) => context.warn(phase);
  const objectSelector = { matchLabels: { probe: name } };
  const probe = admission(ServiceAccount, { mutate: warnOf('mutate'), validate: warnOf('validate'), objectSelector });
  const installation = { name, namespace: HOME, ownKinds: [], namespaces: [t.namespace], ...more };
  const all = [...webhooks, probe];
  const logged = [];
  const routes = admissionRoutes(all, installation);
  const server = await serveWebhooks({ host: '127.0.0.1', port: 0, routes, log: (entry) => logged.push(entry) });
  server.setKeyPair(keyPair);
  const address = { url: `https://127.0.0.1:${server.port}` };
  const declared = webhookConfigurations({ ...installation, webhooks: all, address });
  const injected = structuredClone(declared);
  for (const { clientConfig } of injected.flatMap((one) => one.webhooks))
    clientConfig.caBundle = keyPair.cert.toString('base64');

  async function probeUntil(expected) {
    const warnings = [];
    const cluster = await t.connect({ onWarning: (warning) => warnings.push(warning) });
    const heard = async () => {
      warnings.length = 0;
      await cluster
        .api(ServiceAccount)
        .create({ metadata: { name: 'probe', labels: { probe: name } } }, { check: true });
      return warnings.length;
    };
    await expect.poll(heard, { interval: 10 }).toBe(expected);
  }
  let isStopped = false;
  onTestFinished(async () => {
    await t.cluster.removeAll(declared);
    if (!isStopped) await probeUntil(0);
    await server.close();
  });
  await t.cluster.ensureAll(injected);
  await probeUntil(2);
  function stop() {
    isStopped = true;
    return server.close();
  }
  return { logged, stop };
}

const thingSchema = objectOf({
  maxSize: { type: 'integer', format: 'int64' },
  note: { type: 'string' },
  free: FREE_FORM,
});
const crd = crdOf('Thing', `${unique('admission')}.example.com`, thingSchema);
crd.spec.versions.push({ ...crd.spec.versions[0], name: 'v2', storage: false });
const thing = (name, spec, metadata = {}, version = 'v1') => ({
  apiVersion: `${crd.spec.group}/${version}`,
  kind: 'Thing',
  metadata: { name, ...metadata },
  spec,
});
let Thing;
beforeAll(async () => {
  t.install(crd);
  Thing = await t.cluster.discover({ kind: 'Thing', apiVersion: `${crd.spec.group}/v1` });
});
afterAll(() => t.kubectl(['delete', 'crd', crd.metadata.name, '--wait=false']));

describe('mutate', () => {
  test('changes a Deployment in place, in either casing, one webhook after another', async () => {
    await install([
      admission(Deployment, {
        mutate(web) {
          web.metadata.annotations = { ...web.metadata.annotations, 'example.com/key': 'added', gone: undefined };
          web.spec.template.spec.containers.unshift({ name: 'proxy', image: 'example.invalid/proxy:1' });
        },
      }),
      admission(SnakeDeployment, {
        async mutate(web) {
          await Promise.resolve();
          web.spec.min_ready_seconds = web.spec.template.spec.containers.length;
          web.spec.template.spec.containers[1].image_pull_policy = 'Never';
          web.metadata.annotations['example.com/key'] += ' and changed';
          web.metadata.annotations.some_key = new Date(0);
        },
      }),
    ]);
    const web = deployment('web', { replicas: 0 });
    web.metadata.annotations = { gone: 'soon', keptKey: 'kept' };
    expect((await create(web)).stderr).toBe('');

    const { metadata, spec } = t.stored('deployment', 'web');
    expect(metadata.annotations).not.toHaveProperty('gone');
    expect(metadata.annotations).toMatchObject({
      'example.com/key': 'added and changed',
      keptKey: 'kept',
      some_key: '1970-01-01T00:00:00.000Z',
    });
    expect(spec.minReadySeconds).toBe(2);
    expect(spec.template.spec.containers).toMatchObject([
      { name: 'proxy' },
      { name: 'main', imagePullPolicy: 'Never' },
    ]);
  });

  test.each(['wire', 'snake'])('in %s names keeps large integers, and fields that the kind lacks', async (casing) => {
    const older = structuredClone({ ...Thing, casing });
    for (const node of Object.values(older.schema.definitions)) delete node.properties?.free;
    const field = casing === 'snake' ? 'max_size' : 'maxSize';
    await install([
      admission(older, {
        mutate({ spec }) {
          spec[field] += 2n;
          spec.free['a/b~1'].c = 'changed';
          spec.free.list.push({ added: 2n ** 62n + 1n });
        },
      }),
    ]);
    const free = '{"list":[{"someKey":9007199254740993,"some_key":null}],"__proto__":{"a":1},"a/b~1":{"c":1}}';
    const text = JSON.stringify(thing(casing, 'SPEC')).replace('"SPEC"', `{"maxSize":9007199254740993,"free":${free}}`);
    expect((await create(text)).stderr).toBe('');
    expect(
      t.kubectl(['get', '--raw', `/apis/${crd.spec.group}/v1/namespaces/${t.namespace}/things/${casing}`]),
    ).toContain(
      '"spec":{"free":{"__proto__":{"a":1},"a/b~1":{"c":"changed"},"list":[{"someKey":9007199254740993,"some_key":null},{"added":4611686018427387905}]},"maxSize":9007199254740995}',
    );
  });

  test('is given a spec where the object has none, at the version of its kind', async () => {
    const versions = [];
    await install([
      admission(Thing, {
        mutate({ apiVersion, metadata, spec }) {
          versions.push(apiVersion.split('/')[1]);
          if (metadata.name === 'filled') spec.note ??= 'default';
        },
      }),
    ]);
    await t.cluster.ensureAll([thing('filled', undefined, {}, 'v2'), thing('bare', undefined)]);
    expect(new Set(versions)).toEqual(new Set(['v1']));
    expect(t.stored(crd.metadata.name, 'filled').spec).toEqual({ note: 'default' });
    expect(t.stored(crd.metadata.name, 'bare')).not.toHaveProperty('spec');
  });
});

describe('validate', () => {
  test('reports every denial and warning, to kubectl in wire names and to the client in its own', async () => {
    await install([
      admission(SnakeDeployment, {
        validate(web, { deny, warn }) {
          warn(`“${web.metadata.name}”\nis "slow"`);
          deny('spec.template.spec.containers[0].image_pull_policy', 'must be Always');
          deny('spec.template.spec.node_selector[example.com/disk_type]', 'is needed');
          deny('spec.template.spec.containers[*].security_context', 'is needed');
          deny('', 'is not wanted');
        },
      }),
    ]);
    expect((await create(deployment('denied'))).stderr).toBe(
      [
        'Warning: “denied” is "slow"',
        'The Deployment "denied" is invalid: ',
        '* spec.template.spec.containers[0].imagePullPolicy: must be Always',
        '* spec.template.spec.nodeSelector[example.com/disk_type]: is needed',
        '* spec.template.spec.containers[*].securityContext: is needed',
        '* : is not wanted\n',
      ].join('\n'),
    );
    const error = await rejectionOf(t.api(SnakeDeployment).ensure(deployment('denied')));
    expect(error).toBeInstanceOf(InvalidError);
    expect(error.problems).toEqual([
      { path: 'spec.template.spec.containers[0].image_pull_policy', message: 'must be Always' },
      { path: 'spec.template.spec.node_selector[example.com/disk_type]', message: 'is needed' },
      { path: 'spec.template.spec.containers[*].security_context', message: 'is needed' },
      { path: '', message: 'is not wanted' },
    ]);
    expect(t.stored('deployment', 'denied')).toBeUndefined();
  });

  test('knows the operation, the old object, the user and a dry run, as mutate does', async () => {
    const seen = [];
    const record =
      (phase) =>
      ({ spec }, { operation, old, user, dryRun }) =>
        void seen.push([phase, operation, spec.max_size, old?.spec.max_size, user.username, dryRun]);
    const operations = ['CREATE', 'UPDATE', 'DELETE'];
    await install([
      admission({ ...Thing, casing: 'snake' }, { operations, mutate: record('mutate'), validate: record('validate') }),
    ]);
    const api = (await t.connect({ impersonate: { user: 'ann', groups: ['system:masters'] } })).api(Thing);
    await api.create(thing('known', { maxSize: 1 }));
    await api.patch({ name: 'known' }, { spec: { maxSize: 2 } }, { check: true });
    await api.remove({ name: 'known' });
    expect(seen).toEqual([
      ['mutate', 'CREATE', 1, undefined, 'ann', false],
      ['validate', 'CREATE', 1, undefined, 'ann', false],
      ['mutate', 'UPDATE', 2, 1, 'ann', true],
      ['validate', 'UPDATE', 2, 1, 'ann', true],
      ['validate', 'DELETE', 1, 1, 'ann', false],
    ]);
  });

  test('lets an object that is older than its rule be rewritten unchanged, and lose its finalizers once deleted', async () => {
    const api = t.api(Thing);
    await api.create(thing('old', { maxSize: 1 }, { finalizers: ['example.com/a', 'example.com/b'] }));
    await install([
      admission(Thing, {
        mutate: ({ spec }) => void (spec.note ??= 'default'),
        validate: (_, { deny }) => deny('spec.maxSize', 'is too small'),
      }),
    ]);
    const patch = (changes) => api.patch({ name: 'old' }, changes);
    const stored = t.stored(crd.metadata.name, 'old');
    expect((await kubectl(['replace', '-f', '-'], stored)).stderr).toBe('');
    await patch({});
    await expect(patch({ metadata: { labels: { a: 'b' } } })).rejects.toThrow('is too small');
    await expect(patch({ metadata: { finalizers: ['example.com/a'] } })).rejects.toThrow('is too small');

    t.kubectl(['delete', crd.metadata.name, 'old', '--wait=false']);
    await expect(patch({ metadata: { finalizers: [] }, spec: { maxSize: 0 } })).rejects.toThrow('is too small');
    await patch({ metadata: { finalizers: ['example.com/a'] } });
    await patch({ metadata: { finalizers: [] } });
    expect(t.stored(crd.metadata.name, 'old')).toBeUndefined();
  });

  test('takes the largest ConfigMap, with its old object', async () => {
    const lengths = [];
    await install([
      admission(ConfigMap, {
        validate: ({ data }, { old }) => void lengths.push([data.text.length, old?.data.text.length]),
      }),
    ]);
    // The API server writes each as six bytes.
    const text = '<'.repeat(2 ** 20 - 10);
    await t.api(ConfigMap).create(configMap('large', { text }));
    await t.api(ConfigMap).patch({ name: 'large' }, { data: { more: 'x' } });
    expect(lengths.at(-1)).toEqual([text.length, text.length]);
  });
});

describe('a handler that fails', () => {
  let late;
  const FAULTS = {
    throws: [() => null.field, "failed with TypeError: Cannot read properties of null (reading 'field')"],
    text: [() => Promise.reject('no way'), 'failed with no way'],
    nothing: [() => Promise.reject(), 'failed with undefined'],
    bare: [() => Promise.reject(Object.create(null)), 'failed with [Object: null prototype] {}'],
    unprintable: [
      () => Promise.reject(Object.assign(new Error(), { message: Symbol() })),
      'failed with a value that cannot be shown',
    ],
    returns: [(object) => ({ ...object }), 'returned a'],
    misuses: [(_, { deny }) => deny('no path'), "must give deny() a field's path and a message"],
    stalls: [
      (_, { signal }) => {
        late = { ...Promise.withResolvers(), signal };
        return late.promise;
      },
      'did not finish within 50 ms',
    ],
  };
  const faulty = (object, context) => FAULTS[object.metadata.name]?.[0](object, context);
  const tryName = async (name) => (await t.connect({ retries: 0 })).api(ConfigMap).create(configMap(name));

  test.each(['mutate', 'validate'])('in %s gives a refusal and a line in the log', async (phase) => {
    const { logged } = await install([admission(ConfigMap, { [phase]: faulty, timeout: 50 })]);
    for (const [name, [, message]] of Object.entries(FAULTS)) {
      await expect(tryName(name)).rejects.toThrow(`denied the request: ${phase} ${message}`);
      expect(logged.pop()).toMatchObject({
        level: 'error',
        object: { kind: 'ConfigMap', namespace: t.namespace, name },
      });
    }
    expect(late.signal.aborted).toBe(true);
    // Vitest fails the run on a rejection that nothing handles.
    late.reject(new Error('too late'));
    await tryName(`after-${phase}`);
  });

  test('with a value that is not JSON names the field', async () => {
    await install([admission(ConfigMap, { mutate: ({ data }) => void (data.key = NaN) })]);
    await expect(tryName('nan')).rejects.toThrow('data.key: NaN is not a JSON number');
  });

  test('with failurePolicy Ignore is skipped with a warning, but its denials hold', async () => {
    function mutate({ metadata, data }, { deny }) {
      data.key = 'half done';
      if (metadata.name === 'refused') deny('data.key', 'is wrong');
      throw new Error('broken');
    }
    await install([admission(ConfigMap, { mutate, failurePolicy: 'Ignore' })]);
    expect((await create(configMap('skipped'))).stderr).toBe(
      'Warning: A webhook was skipped: mutate failed with Error: broken\n',
    );
    expect(t.stored('configmap', 'skipped').data).toEqual({ key: 'value' });
    await expect(tryName('refused')).rejects.toThrow('data.key: is wrong');
  });
});

test("no refusal, warning or log has a Secret's value, or part of one", async () => {
  const secret = (name, password) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name },
    stringData: { password },
  });
  const decoded = ({ data }) => Buffer.from(data.password, 'base64').toString();
  await t.cluster.ensureAll([secret('quoted', 'hunter2-the-old-one'), secret('parsed', 'hunter2-the-old-one')]);
  const { logged } = await install([
    admission(Secret, {
      mutate(object, { old, warn, deny }) {
        if (object.metadata.name === 'parsed') return void JSON.parse(decoded(object));
        const text = `${decoded(object)}, ${object.data.password}, ${decoded(old)}, hunter2-made-here`;
        object.data.password = Buffer.from('hunter2-made-here').toString('base64');
        warn(text);
        deny('data.password', text);
        throw Object.assign(new Error(`\n    at ${text}`, { cause: text }), { object });
      },
    }),
  ]);
  const password = 'hunter2-and-much-more-than-a-parser-quotes';
  const quoted = await kubectl(['replace', '-f', '-'], secret('quoted', password));
  const parsed = await kubectl(['replace', '-f', '-'], secret('parsed', password));
  expect(quoted.stderr).toContain('data.password: (hidden), (hidden), (hidden), (hidden)');
  expect(parsed.stderr).toContain('mutate failed with SyntaxError');
  expect(logged.map(({ error }) => error.stack.includes('admission.test.ts'))).toEqual([true, true]);
  expect(inspect([quoted, parsed, logged], { depth: null, showHidden: true })).not.toMatch(/hunter2|aHVudGVy/);
});

describe('the configurations', () => {
  const refuse = (_, { deny }) => deny('', 'is refused');
  async function isRefused(cluster, object) {
    try {
      await cluster
        .api(await cluster.discover({ apiVersion: object.apiVersion, kind: object.kind, schema: false }))
        .ensure(object, { check: true });
      return false;
    } catch (error) {
      if (error.id !== 'admission-failed') throw error;
      return true;
    }
  }
  const refusals = (objects, cluster = t.cluster) => Promise.all(objects.map((object) => isRefused(cluster, object)));
  const marked = () => {
    const labels = { test: unique('mark') };
    return { labels, options: { validate: refuse, objectSelector: { matchLabels: labels } } };
  };

  test("leave out the operator's namespace and kube-system, but not for its own kinds", async () => {
    const { labels, options } = marked();
    const namespaceSelector = { matchExpressions: [{ key: 'exempt', operator: 'DoesNotExist' }] };
    const [home, chosen] = [unique('home'), unique('chosen')];
    const namespace = (name, more) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels: more } });
    await t.cluster.ensureAll([namespace(home), namespace(chosen, { exempt: 'yes' })]);
    await install(
      [
        admission(ConfigMap, { ...options, namespaceSelector }),
        admission(Thing, options),
        admission(Namespace, options),
      ],
      {
        namespace: home,
        namespaces: undefined,
        ownKinds: [Thing],
      },
    );
    const places = [t.namespace, home, 'kube-system', chosen];
    expect(await refusals(places.map((namespace) => configMap('x', {}, { namespace, labels })))).toEqual([
      true,
      false,
      false,
      false,
    ]);
    expect(await refusals(places.map((namespace) => thing('x', {}, { namespace, labels })))).toEqual([
      true,
      true,
      true,
      true,
    ]);
    expect(await refusals([unique('new'), home, 'kube-system'].map((name) => namespace(name, labels)))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('of an operator in some namespaces concern only those', async () => {
    const { labels, options } = marked();
    await install([admission(ConfigMap, options), admission(Thing, options)], { ownKinds: [Thing] });
    const inBoth = (make) => [t.namespace, 'default'].map((namespace) => make('x', {}, { namespace, labels }));
    expect(await refusals([...inBoth(configMap), ...inBoth(thing)])).toEqual([true, false, true, false]);
  });

  test('for a cluster-scoped kind block neither the operator nor, while it is down, anyone', async () => {
    const { labels, options } = marked();
    const { stop } = await install([admission(ClusterRole, options), admission(ConfigMap, options)], {
      namespaces: undefined,
    });
    const role = {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
      metadata: { name: unique('role'), labels },
    };
    const accountIn = (namespace) =>
      t.connect({ impersonate: { user: `system:serviceaccount:${namespace}:a`, groups: ['system:masters'] } });
    for (const [namespace, expected] of Object.entries({ [HOME]: false, 'kube-system': false, [`${HOME}-2`]: true }))
      expect(await refusals([role], await accountIn(namespace))).toEqual([expected]);
    await stop();
    expect(await refusals([role, configMap('x', {}, { labels })], await t.connect({ retries: 0 }))).toEqual([
      false,
      true,
    ]);
  });

  test('are unchanged by a second apply, which leaves an injected authority', async () => {
    const { options } = marked();
    const declared = webhookConfigurations({
      name: unique('twice'),
      namespace: HOME,
      ownKinds: [Thing],
      webhooks: [admission(Thing, { ...options, mutate: refuse }), admission(ConfigMap, options)],
      address: { service: { name: 'hooks', namespace: HOME, port: 443 } },
    });
    onTestFinished(() => t.cluster.removeAll(declared));
    await t.cluster.ensureAll(declared);
    const what = ['validatingwebhookconfiguration', declared[1].metadata.name];
    const value = keyPair.cert.toString('base64');
    t.kubectl([
      'patch',
      ...what,
      '--type=json',
      '-p',
      JSON.stringify([{ op: 'add', path: '/webhooks/0/clientConfig/caBundle', value }]),
    ]);
    const before = t.stored(...what);
    expect((await t.cluster.ensureAll(declared)).changed).toBe(false);
    expect(t.stored(...what)).toEqual(before);
  });

  test.each([
    [ClusterRole, { failurePolicy: 'Fail' }, undefined, 'could keep the operator or the cluster from starting'],
    [ClusterRole, {}, ['shop'], 'the operator is limited to some namespaces'],
    [ConfigMap, {}, [HOME], 'it would never be called'],
  ])('are refused where they would lock out, overreach or do nothing: %#', (kind, options, namespaces, message) => {
    const webhooks = [admission(kind, { validate: refuse, ...options })];
    expect(() => admissionRoutes(webhooks, { namespace: HOME, ownKinds: [], namespaces })).toThrow(message);
  });
});

const validate = () => {};
test.each([
  [ConfigMap, {}, 'give mutate, validate or both'],
  [ConfigMap, { validat: validate }, 'did you mean "validate"'],
  [ConfigMap, { validate: true }, 'must be functions'],
  [ConfigMap, { validate, operations: ['create'] }, 'one or more of CREATE, UPDATE, DELETE'],
  [ConfigMap, { validate, mutate: validate, operations: ['DELETE'] }, 'a DELETE has no object to mutate'],
  [ConfigMap, { mutate: validate, operations: ['CREATE', 'DELETE'] }, 'only validate is called for a DELETE'],
  [ConfigMap, { validate, timeout: 30_000 }, 'up to 28000'],
  [ConfigMap, { validate, objectSelector: { app: 'web' } }, 'objectSelector has no option "app"'],
  [ConfigMap, { validate, objectSelector: { matchLabels: { app: undefined } } }, 'matchLabels must map each label'],
  [ConfigMap, { validate, objectSelector: { matchLabels: 'app=web' } }, 'objectSelector.matchLabels must map'],
  [ConfigMap, { validate, namespaceSelector: { matchExpressions: { key: 'a' } } }, 'matchExpressions must be a list'],
  [ClusterRole, { validate, namespaceSelector: { matchLabels: { a: 'b' } } }, 'would select everything'],
  [ValidatingWebhookConfiguration, { validate }, 'calls no webhook for this kind'],
])('admission refuses options that cannot work: %#', (kind, options, message) => {
  expect(() => admission(kind, options)).toThrow(message);
});
