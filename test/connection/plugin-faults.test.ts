import { once } from 'node:events';
import { createServer } from 'node:net';
import { ConfigMap } from '@perkind/config-map';
import { connect } from '@perkind/core';
import { expect, test } from 'vitest';

test('an abort ends a credential plugin that hangs', async () => {
  // The plugin holds a connection to this server for as long as it lives.
  await using witness = createServer().listen(0, '127.0.0.1');
  await once(witness, 'listening');
  const args = ['-e', `net.connect(${witness.address().port}, '127.0.0.1')`];
  await using cluster = await connect({
    requestTimeout: 600_000,
    kubeconfig: {
      'current-context': 'only',
      contexts: [{ name: 'only', context: { cluster: 'only', user: 'only' } }],
      clusters: [{ name: 'only', cluster: { server: `https://127.0.0.1:${witness.address().port}` } }],
      users: [
        {
          name: 'only',
          user: { exec: { apiVersion: 'client.authentication.k8s.io/v1', command: process.execPath, args } },
        },
      ],
    },
  });
  const stop = new AbortController();
  const call = cluster.api(ConfigMap).find({ name: 'x' }, { signal: stop.signal });
  const [socket] = await once(witness, 'connection');
  stop.abort(new Error('stop'));
  await Promise.all([expect(call).rejects.toThrow('stop'), once(socket.resume(), 'close')]);
});
