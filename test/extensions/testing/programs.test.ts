import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { startCluster } from '@perkind/core/testing';
import { afterEach, expect, inject, test, vi } from 'vitest';
import { findPrograms } from '../../../packages/core/src/extensions/testing/programs.ts';
import { useFolders } from '../../support/files.ts';
import { configMap } from '../../support/objects.ts';

const folderWith = useFolders();
const REAL = dirname(inject('access').kubectl);
afterEach(() => vi.unstubAllEnvs());

function folderWithScript(name, script) {
  const folder = folderWith({ [name]: `#!/bin/sh\n${script}` });
  chmodSync(join(folder, name), 0o755);
  return folder;
}

/** As envtest's: no controller manager. The cache is empty, and there is no micromamba. */
function useAssets(apiServerScript = `exec '${REAL}/kube-apiserver' "$@"`) {
  const assets = folderWithScript('kube-apiserver', apiServerScript);
  for (const name of ['etcd', 'kubectl']) symlinkSync(join(REAL, name), join(assets, name));
  vi.stubEnv('KUBEBUILDER_ASSETS', assets);
  vi.stubEnv('PERKIND_CACHE', folderWith());
  vi.stubEnv('PATH', folderWith());
}

test.for([
  [{ pod: 'simulated' }, /no option "pod".*pods/],
  [{ pods: true }, /pods must be one of/],
  [{ version: 1.3 }, /version must be a string/],
  [{ version: '../1.34' }, /version must be like '1.34'/],
  [{ apiServerFlags: '--v=2' }, /list of strings/],
  [{ pods: 'simulated', controllers: false }, /needs the controllers/],
  [{ crds: configMap('a') }, /objects of the kind CustomResourceDefinition/],
  [{ crds: 'no-such-folder' }, /no-such-folder: no such file/],
])('%j is refused', async ([options, message]) => {
  await expect(startCluster(options)).rejects.toThrow(message);
});

test('a path with no CRD is refused', async () => {
  const crds = folderWith({ 'a.json': configMap('a') });
  await expect(startCluster({ crds })).rejects.toThrow(`${crds} has no CustomResourceDefinition`);
});

test('without programs, it says what is wrong and how to get them', async () => {
  useAssets();
  await expect(startCluster()).rejects.toThrow(/no kube-controller-manager, which { controllers: false }.*micromamba/);
  await expect(startCluster({ version: '1.3' })).rejects.toThrow(/KUBEBUILDER_ASSETS has version 1\.34\./);
});

test("envtest's folder serves without controllers, even if the first port is taken; disposal leaves nothing", async () => {
  await using taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const raced = join(folderWith(), 'raced');
  useAssets(`
    if [ "$1" != --version ] && [ ! -e '${raced}' ]; then : >'${raced}'; set -- "$@" --secure-port=${taken.address().port}; fi
    exec '${REAL}/kube-apiserver' "$@"`);
  await using lab = await startCluster({ controllers: false });
  expect([existsSync(raced), await lab.cluster.request('/readyz')]).toEqual([true, 'ok']);
  await lab.stop();
  expect(existsSync(dirname(lab.kubeconfig))).toBe(false);
  await expect(lab.restartApiServer()).rejects.toThrow('was stopped');
});

test('two installs at once leave one whole folder, and a failed one leaves none', async () => {
  const [cache, arrivals] = [folderWith(), folderWith()];
  // A stand-in, as a real install takes the network. Each waits for the other before it finishes.
  const micromamba = folderWithScript(
    'micromamba',
    `mkdir -p "$5/bin" && cd "$5/bin" && touch etcd '${arrivals}'/$$
    case "$*" in *'--override-channels -c conda-forge kubernetes-server=1.34.3 '*) ;; *) echo no such package >&2; exit 1; esac
    until [ "$(ls '${arrivals}' | wc -l)" -ge 2 ]; do sleep 0.05; done
    touch kube-apiserver kube-controller-manager kubectl`,
  );
  vi.stubEnv('KUBEBUILDER_ASSETS', '');
  vi.stubEnv('PERKIND_CACHE', cache);
  vi.stubEnv('PATH', `${micromamba}:${process.env.PATH}`);
  const folder = join(cache, 'kubernetes-1.34/bin');
  expect(await Promise.all([findPrograms('1.34', true), findPrograms('1.34', true)])).toEqual([folder, folder]);
  await expect(startCluster({ version: '1.99' })).rejects.toThrow(/Choose a version[^]*no such package/);
  expect([readdirSync(cache), readdirSync(folder).length]).toEqual([['kubernetes-1.34'], 4]);
});
