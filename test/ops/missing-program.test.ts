import { join } from 'node:path';
import { copyFrom, copyTo } from '@perkind/core/ops';
import { expect, test } from 'vitest';
import { unique, useOwnCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { startKubelet } from '../support/kubelet.ts';
import { useProxy } from '../support/use-proxy.ts';

// The real node has containerd and runc, so the other runtimes are played here.
const t = useOwnCluster({ controllers: false });
const proxy = useProxy(t);
const folderWith = useFolders();

const WORDINGS = {
  runc: (program) =>
    `exec failed: unable to start container process: exec: "${program}": executable file not found in $PATH`,
  'runc, in its log': (program) => `level=error msg="exec: \\"${program}\\": executable file not found in $PATH"`,
  crun: (program) => `executable file \`${program}\` not found in $PATH: No such file or directory`,
};
const frame = (channel, text) => Buffer.concat([Buffer.of(channel), Buffer.from(text)]);
const failure = (more) => frame(3, JSON.stringify({ status: 'Failure', ...more }));
const ENGINES = {
  containerd: (message) => [failure({ message, code: 500 })],
  'CRI-O': (message) => [frame(2, message), failure({ details: { causes: [{ reason: 'ExitCode', message: '1' }] } })],
};

async function podThatSays(answer) {
  const name = unique('pod');
  const kubelet = await startKubelet(t, folderWith(), name, (socket, { url }) => {
    for (const message of answer(new URL(url, 'https://127.0.0.1').searchParams.get('command'))) socket.send(message);
  });
  return { ...kubelet, name };
}

test.each(Object.keys(ENGINES).flatMap((engine) => Object.keys(WORDINGS).map((runtime) => [engine, runtime])))(
  'a copy names what the container lacks, under %s with %s',
  async (engine, runtime) => {
    using pod = await podThatSays((program) => ENGINES[engine](WORDINGS[runtime](program)));
    const [cluster, target, file] = [
      await proxy.connectWithoutV5(),
      { name: pod.name },
      join(folderWith({ a: '' }), 'a'),
    ];
    await expect(copyFrom(cluster, target, '/a', file)).rejects.toThrow(/needs tar in the container, which lacks tar$/);
    await expect(copyTo(cluster, target, file, '/a')).rejects.toThrow(/in the container, which lacks sh$/);
  },
);
