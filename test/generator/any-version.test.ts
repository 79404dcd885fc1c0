import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { contentsOf, shared, useFolders, writeFiles } from '../support/files.ts';
import { deployment } from '../support/objects.ts';
import { generate, perkind, succeeding } from '../support/processes.ts';
import { COMPILERS, editorOf, linkPackages, typeErrorsIn } from '../support/project.ts';

const UPSTREAM = shared('corpus/upstream/swagger-1.36.json');
const PATH = '/v1.36.0/api/openapi-spec/swagger.json';
const folderWith = useFolders();

async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}` });
}

describe.runIf(existsSync(UPSTREAM))('a version that is not bundled', () => {
  let mirror, served, requests;
  beforeAll(async () => {
    mirror = await listen(({ url, headers }, response) => {
      requests.push({ url, authorization: headers.authorization });
      response.writeHead(url === PATH ? 200 : 404).end(url === PATH ? served : '');
    });
  });
  beforeEach(() => void ([served, requests] = [readFileSync(UPSTREAM), []]));
  afterAll(() => mirror.close());

  /** The environment of a machine with an empty cache. */
  const machine = (more = {}) => ({
    PERKIND_SPEC_MIRROR: mirror.url,
    PERKIND_CACHE: folderWith(),
    NO_PROXY: '',
    no_proxy: '',
    ...more,
  });
  const secrets = (out) => ['generate', '--spec', '1.36', '--include', 'Secret', '--out', out];

  test('is downloaded once, for every command that takes a version', async () => {
    const [env, cwd] = [machine(), folderWith()];
    await succeeding(perkind(secrets('direct'), { env, cwd }));
    await succeeding(perkind(['spec', 'pull', 'v1.36.0'], { env, cwd }));
    const web = deployment('web', {}, { schedulingGroup: { podGroupName: 'a' }, dnsPolicy: 'AddedLater' });
    await succeeding(perkind(['validate', '--kube-version', '1.36', '-f', '-'], { env, input: web }));
    expect(requests).toEqual([{ url: PATH }]);

    // The snapshot gives the same, with no mirror and no cache.
    await generate(['--spec', 'specs/v1.36', '--include', 'Secret', '--out', 'saved'], {
      cwd,
      env: { PERKIND_CACHE: folderWith() },
    });
    expect(contentsOf(join(cwd, 'saved'))).toEqual(contentsOf(join(cwd, 'direct')));
  });

  test('a teammate gets the same bytes or an error, and a damaged cache is filled again', async () => {
    const [env, out] = [machine(), folderWith()];
    await succeeding(perkind(secrets(out), { env }));
    const before = contentsOf(out);
    writeFiles(env.PERKIND_CACHE, { 'specs/v1.36.0/swagger.json': String(served).slice(0, 1000) });
    await succeeding(perkind([...secrets(out), '--check'], { env }));

    served = `${served}\n`;
    expect(await perkind(secrets(out), { env: machine() })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/its checksum is \w{64}, and \S+\.perkind\.json records/),
    });
    expect(contentsOf(out)).toEqual(before);
  });

  test("goes through a proxy, and keeps a mirror's password to itself", async () => {
    await using proxy = await listen(({ url, headers }, response) => {
      request(mirror.url + new URL(url).pathname, { headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode)),
      ).end();
    });
    const env = machine({
      PERKIND_SPEC_MIRROR: 'http://team:hunter2@127.0.0.1:2/',
      HTTP_PROXY: proxy.url,
      http_proxy: proxy.url,
    });
    await succeeding(perkind(secrets(folderWith()), { env }));
    expect(requests).toEqual([{ url: PATH, authorization: `Basic ${btoa('team:hunter2')}` }]);
    const { stderr } = await perkind(['spec', 'pull', '1.99'], { env });
    expect(stderr).toContain('Is that version released?');
    expect(stderr).not.toContain('hunter2');
  });

  test('offline, or behind a login page, the error says what to do, and nothing is cached', async () => {
    served = '<html>Sign in</html>';
    for (const env of [machine(), machine({ PERKIND_SPEC_MIRROR: 'http://127.0.0.1:2' })]) {
      expect(await perkind(['spec', 'diff', '1.34', '1.36'], { env })).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('run `perkind spec pull v1.36.0`'),
      });
      expect(contentsOf(env.PERKIND_CACHE)).toEqual({});
    }
  });

  test('spec diff, and generate, show no change that comes only from the source', async () => {
    const [env, out] = [machine(), folderWith()];
    const { changes } = JSON.parse((await perkind(['spec', 'diff', '1.34', '1.36', '-o', 'json'], { env })).stdout);
    expect(new Set(changes.filter(({ subject }) => subject === 'field').map(({ change }) => change))).toEqual(
      new Set(['added', 'required']),
    );
    expect(changes.filter(({ subject }) => subject !== 'field').map((change) => change.package)).toEqual([
      'mutating-admission-policy',
      'mutating-admission-policy-binding',
    ]);
    await generate(['--spec', '1.34', '--include', 'Service', '--out', out]);
    expect((await generate(['--spec', '1.36', '--include', 'Service', '--out', out], { env })).stdout).not.toContain(
      'retyped',
    );
  });

  test('its packages compile under both TypeScripts, and know what those of 1.34 know', async () => {
    const main = `
      import type { Stored } from '@perkind/core';
      import { Deployment } from '@perkind/deployment';
      import type { Container, ContainerPort } from '@perkind/pod';
      export const later: Container = { name: 'a', imagePullPolicy: 'AddedLater' };
      // @ts-expect-error A Deployment needs a spec.
      export const empty: Deployment = {};
      export const filled = (web: Stored<Deployment>): [number, object] => [web.spec.replicas, web.status];
      export const port: ContainerPort = { containerPort: 80 };`;
    const project = folderWith({ 'package.json': { type: 'module' }, 'main.ts': main });
    await generate(['--spec', '1.36', '--strict-types', '--out', 'kinds'], { cwd: project, env: machine() });
    linkPackages(project);
    for (const compiler of Object.values(COMPILERS))
      expect(
        await typeErrorsIn(project, { compiler, include: ['main.ts', 'kinds/*/v*/*.d.ts', 'kinds/models/**/*.d.ts'] }),
      ).toBe('');

    const file = join(project, 'main.ts');
    const editor = editorOf(file, main);
    expect(
      editor
        .getCompletionsAtPosition(file, main.indexOf('AddedLater'), {})
        .entries.map(({ name }) => name)
        .sort(),
    ).toEqual(['Always', 'IfNotPresent', 'Never']);
    expect(
      ts.displayPartsToString(editor.getQuickInfoAtPosition(file, main.indexOf('imagePullPolicy')).documentation),
    ).toContain('Possible enum values');
    const declarations = (path) => readFileSync(join(project, 'kinds', path, 'index.d.ts'), 'utf8');
    expect(declarations('workload/v1alpha2')).toContain('@alpha');
    expect(declarations('deployment/v1')).not.toMatch(/@alpha|@beta|@deprecated/);
  });
});
