import { listApps } from '@perkind/core/app';
import { describe, expect, onTestFinished, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { answerWith, passOn, startProxy, statusOf } from '../../support/proxy.ts';
import { namesWith, newApp, secret } from './apps.ts';

const t = useSharedCluster();
const version = (shop, v) => [configMap(shop.own('a'), { v: String(v) })];
const broken = (shop, v) => [...version(shop, v), deployment(shop.own('web'), { replicas: -1 })];
const historyOf = async (shop) => (await shop.history()).map(({ revision, status }) => `${revision} ${status}`);
const valueOf = (shop) => t.kubectl(['get', 'cm', '-n', shop.namespace, shop.own('a'), '-o', 'jsonpath={.data.v}']);
const damage = (shop) => t.kubectl(['patch', 'secret', `perkind.${shop.name}`, '-p', '{"data":{"record":"AAAA"}}']);

describe.concurrent('under a quota on Secrets', () => {
  /** An application with good revisions, and then a quota with room for `spare` more Secrets. */
  async function filled(revisions, spare = 0) {
    const namespace = unique('quota');
    t.kubectl(['create', 'namespace', namespace]);
    const shop = newApp(t.cluster, { namespace });
    for (let v = 1; v <= revisions; v++) await shop.deploy(version(shop, v));
    t.kubectl(['create', 'quota', 'few', '-n', namespace, `--hard=secrets=${revisions + 1 + spare}`]);
    const used = async () => (await t.cluster.request(`/api/v1/namespaces/${namespace}/resourcequotas/few`)).status;
    await expect.poll(used, { timeout: 30_000 }).toHaveProperty('used');
    return shop;
  }

  test('a revision that cannot be stored leaves no trace, and a lower limit makes room', async () => {
    const shop = await filled(3);
    await expect(shop.deploy(version(shop, 4))).rejects.toThrow(/exceeded quota.*lower historyLimit/s);
    expect(await historyOf(shop)).toEqual(['1 deployed', '2 deployed', '3 deployed']);
    await rejectionOf(shop.deploy(broken(shop, 4), { historyLimit: 1 }));
    expect(await historyOf(shop)).toEqual(['3 deployed', '4 failed']);
    await shop.rollback();
    expect(valueOf(shop)).toBe('3');
  });

  test('the last good revision goes only for a limit of 1, and not where it is the way back', async () => {
    const shop = await filled(1);
    for (const options of [{ historyLimit: 2 }, { historyLimit: 1, rollbackOnFailure: true }])
      await expect(shop.deploy(version(shop, 2), options)).rejects.toThrow(/exceeded quota/);
    expect(await shop.status()).toMatchObject({ drifted: false, revision: { revision: 1 } });
    await shop.deploy(version(shop, 2), { historyLimit: 1 });
    expect([await historyOf(shop), valueOf(shop)]).toEqual([['2 deployed'], '2']);
  });

  test('the last good revision stays where its going would not be enough', async () => {
    const shop = await filled(1, -1);
    await expect(shop.deploy(version(shop, 2), { historyLimit: 1 })).rejects.toThrow(/exceeded quota/);
    expect(await shop.status()).toMatchObject({ drifted: false, revision: { revision: 1 } });
  });

  test('a second try needs no room, and a rollback takes that of the failed revision', async () => {
    const shop = await filled(1, 1);
    await rejectionOf(shop.deploy(broken(shop, 2)));
    await expect(shop.deploy(broken(shop, 2), { rollbackOnFailure: true })).rejects.toThrow(
      /Rolled back to revision 1/,
    );
    expect([await historyOf(shop), valueOf(shop)]).toEqual([['1 deployed', '3 deployed'], '1']);
  });
});

test.each([
  ['a first deploy', 0, (shop) => shop.deploy(version(shop, 9))],
  ['a deploy that trims', 2, (shop) => shop.deploy(version(shop, 9), { historyLimit: 1 })],
  ['a removal', 2, (shop) => shop.remove()],
])('after %s is killed at any request, every good revision can be read', async (_, revisions, run) => {
  const prefix = unique('killed');
  async function killAt(count) {
    const shop = newApp(t.cluster, { name: `${prefix}-${count}` });
    for (let v = 1; v <= revisions; v++) await shop.deploy(version(shop, v));
    const own = await startProxy(t.access);
    onTestFinished(() => own.close());
    own.on(/./, passOn, count);
    own.on(/./, answerWith(403, statusOf(403, 'killed')), Infinity);
    const cluster = await t.connect({ kubeconfig: undefined, server: own.url, token: t.access.token });
    await run(newApp(cluster, { name: shop.name, leaseDuration: 3000 })).catch(() => undefined);

    const history = await shop.history();
    if (history.length) await shop.status();
    for (const { revision, status } of history)
      if (status === 'deployed') await shop.rollback({ revision, check: true });
    return { shop, requests: own.requests.length };
  }
  const whole = await killAt(1000);
  const shops = [whole.shop];
  for (let count = 0; count < whole.requests; count++) shops.push((await killAt(count)).shop);

  await Promise.all(shops.map((shop) => shop.deploy(version(shop, 9), { historyLimit: 1 })));
  expect(namesWith(t, 'secrets', prefix)).toHaveLength(2 * shops.length);
});

describe.each([
  ['with the right to list Secrets', () => t.cluster],
  ['without it', () => t.userWho(['get', 'create', 'update', 'patch', 'delete'], ['secrets', 'leases'])],
])('once the record is deleted, %s', (_, connect) => {
  test.each([true, false])('a removal leaves no revision behind (deployed again: %s)', async (deploysAgain) => {
    const shop = newApp(await connect());
    const login = (password) => [secret(shop.own('login'), { password })];
    for (const password of 'abcd') await shop.deploy(login(password), { historyLimit: 2 });
    const stranger = `perkind.${shop.name}.v2.1`;
    t.kubectl(['create', 'secret', 'generic', stranger]);
    t.kubectl(['label', 'secret', stranger, `perkind.dev/app=${shop.name}`]);
    t.kubectl(['delete', 'secret', `perkind.${shop.name}`]);
    if (deploysAgain) await shop.deploy(login('e'));
    await shop.remove();
    expect(namesWith(t, 'secrets,leases', `perkind.${shop.name}`)).toEqual([`secret/${stranger}`]);
  });
});

test('a damaged record is listed with its error, beside the others', async () => {
  const [good, bad] = [newApp(t.cluster), newApp(t.cluster)];
  for (const shop of [good, bad]) await shop.deploy(version(shop, 1));
  damage(bad);
  const listed = new Map((await listApps(t.cluster)).map((one) => [one.name, one]));
  expect(listed.get(good.name)).toEqual({ name: good.name, namespace: good.namespace, revision: expect.anything() });
  expect(listed.get(bad.name)).toMatchObject({ revision: undefined, error: expect.stringMatching(/is damaged/) });
});

test('a rollback after deploys that were rolled back goes to the content before', async () => {
  const shop = newApp(t.cluster);
  const failAndReturn = (v) => rejectionOf(shop.deploy(broken(shop, v), { rollbackOnFailure: true }));
  await shop.deploy(version(shop, 1));
  await failAndReturn(2);
  await expect(shop.rollback()).rejects.toThrow(/no earlier good revision/);
  await shop.deploy(version(shop, 3));
  for (const v of [4, 5]) await failAndReturn(v);
  await shop.rollback();
  expect(valueOf(shop)).toBe('1');
});
