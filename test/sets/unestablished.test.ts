import { expect, test } from 'vitest';
import { rejectionOf, unique, useOwnCluster } from '../support/cluster.ts';
import { configMap, crdOf } from '../support/objects.ts';
import { perkind } from '../support/processes.ts';

const t = useOwnCluster({ controllers: false });
const actionsOf = ({ results }) => results.map(({ action }) => action);

function kindWithObject(conversion) {
  const group = `${unique('pending')}.example.com`;
  const crd = crdOf('Widget', group);
  return [
    { ...crd, spec: { ...crd.spec, conversion } },
    { apiVersion: `${group}/v1`, kind: 'Widget', metadata: { name: 'one' } },
  ];
}

/** Its caBundle is a placeholder, so it is not established. */
const blocked = () =>
  kindWithObject({
    strategy: 'Webhook',
    webhook: { conversionReviewVersions: ['v1'], clientConfig: { url: 'https://127.0.0.1:1', caBundle: 'Cg==' } },
  });

test('a CRD that waits for its caBundle holds up nothing else, and warns', async () => {
  const [crd] = blocked();
  const { results } = await t.cluster.ensureAll([crd, configMap('beside')]);
  expect(results).toMatchObject([{ warnings: [expect.stringContaining('InvalidCABundle')] }, { action: 'created' }]);
  expect(t.stored('configmap', 'beside')).toBeDefined();
});

test('its objects come after all others, once it is established', async () => {
  const [crd, widget] = blocked();
  const last = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: 'injector' },
  };
  const inject = JSON.stringify({ spec: { conversion: { webhook: { clientConfig: { caBundle: null } } } } });
  const onProgress = ({ name }) =>
    name === 'injector' && t.kubectl(['patch', 'crd', crd.metadata.name, '--type=merge', '-p', inject]);
  await t.cluster.ensureAll([widget, crd, last], { onProgress });
  expect(t.stored(crd.metadata.name, 'one').kind).toBe('Widget');
});

test.each([{ timeout: 1000 }, { wait: { timeout: 1000 } }])(
  'with %j, each of its objects fails in time, and no other',
  async (options) => {
    const objects = [...blocked(), ...blocked(), ...kindWithObject()];
    const error = await rejectionOf(t.cluster.ensureAll(objects, options));
    expect(actionsOf(error)).toEqual(['created', 'failed', 'created', 'failed', 'created', 'created']);
    expect(error.results[1].error.message).toMatch(
      /^Widget .*one: not written, as it needs .* after 1 s: .*InvalidCABundle/,
    );
    expect(actionsOf(await t.cluster.ensureAll(objects.slice(0, 2), { check: true }))).toEqual([
      'unchanged',
      'created',
    ]);
  },
);

test('--timeout bounds the wait for it, also without --wait', async () => {
  const args = ['apply', '-f', '-', '--timeout=1s', '--kubeconfig', t.access.kubeconfig];
  const { code, stderr } = await perkind(args, { input: { kind: 'List', items: blocked() } });
  expect([code, stderr]).toEqual([1, expect.stringContaining('timed out after 1 s')]);
});

test('a signal ends the wait for it', async () => {
  const stop = new AbortController();
  const onProgress = ({ kind }) => kind === 'Widget' && setTimeout(() => stop.abort(), 100);
  const error = await rejectionOf(
    t.cluster.ensureAll([...blocked(), ...kindWithObject()], { signal: stop.signal, onProgress }),
  );
  expect(actionsOf(error)).toEqual(['created', 'skipped', 'created', 'created']);
});

test('a CRD whose names are refused fails, after the rest is written', async () => {
  const [crd] = kindWithObject();
  t.install(crd);
  const rival = crdOf('Widget', crd.spec.group, undefined, { plural: 'rivals' });
  await expect(t.cluster.ensureAll([rival, configMap('after')])).rejects.toThrow('NamesAccepted is False');
  expect(t.stored('configmap', 'after')).toBeDefined();
});
