import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@perkind/core';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';
import { perkind, run } from '../support/processes.ts';
import { answer, open, programWith, serveTls, writeKubeconfig } from './stand-ins.ts';

test.each([
  [{ impersonate: { user: 'jane', group: ['developers'] } }, /impersonate has no option "group".*groups/],
  [{ maxConnections: 0 }, 'maxConnections must be'],
  [{ userAgent: 'a\r\nb: c' }, 'userAgent holds a line break'],
  [{ proxyUrl: 'ftp://proxy.invalid' }, 'The proxy must be'],
])('%j is refused', async (options, message) => {
  await expect(connect({ server: 'https://cluster.invalid', ...options })).rejects.toThrow(message);
});

test("the User-Agent has our version in every bundle, and then the caller's words", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const ours = `perkind/${version} (${process.platform}/${process.arch})`;
  let userAgent;
  const server = await serveTls(({ headers }, response) => ((userAgent = headers['user-agent']), answer(response, {})));
  const kubeconfig = writeKubeconfig({ server });
  await (await open(kubeconfig, { userAgent: 'my-operator/1.2' })).request('/who');
  expect(userAgent).toBe(`${ours} my-operator/1.2`);

  const env = { KUBECONFIG: kubeconfig };
  const input = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'x' } };
  for (const start of [
    () => run(process.execPath, programWith(`await (await connect()).request('/who')`), { env }),
    () => perkind(['apply', '-f', '-'], { env, input }),
  ]) {
    userAgent = undefined;
    await start();
    expect(userAgent).toBe(ours);
  }
});
