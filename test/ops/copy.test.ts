import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyFrom, copyTo } from '@perkind/core/ops';
import { expect, test } from 'vitest';
import { unique, useOwnCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { startKubelet } from '../support/kubelet.ts';

// The real node has containerd and runc, so other runtimes are played here. Like OpenShift's, the server lacks v5.
const t = useOwnCluster({
  controllers: false,
  apiServerFlags: ['--feature-gates=TranslateStreamCloseWebsocketRequests=false'],
});
const folderWith = useFolders();

const WORDINGS = {
  runc: (program) =>
    `exec failed: unable to start container process: exec: "${program}": executable file not found in $PATH`,
  'runc, in its log': (program) => `level=error msg="exec: \\"${program}\\": executable file not found in $PATH"`,
  crun: (program) => `executable file \`${program}\` not found in $PATH: No such file or directory`,
};
const frame = (channel, text) => Buffer.concat([Buffer.of(channel), Buffer.from(text)]);
const failure = (more) => frame(3, JSON.stringify({ status: 'Failure', ...more }));
const exit = (code) => failure({ details: { causes: [{ reason: 'ExitCode', message: String(code) }] } });
const ENGINES = {
  containerd: (message) => [failure({ message, code: 500 })],
  'CRI-O': (message) => [frame(2, message), exit(1)],
};

async function podThat(runs) {
  const name = unique('pod');
  const kubelet = await startKubelet(t, folderWith(), name, (socket, { url }) =>
    runs(new URL(url, 'https://127.0.0.1').searchParams.getAll('command'), socket),
  );
  return { ...kubelet, target: { name } };
}

test.each(Object.keys(ENGINES).flatMap((engine) => Object.keys(WORDINGS).map((runtime) => [engine, runtime])))(
  'a copy names what the container lacks, under %s with %s',
  async (engine, runtime) => {
    using pod = await podThat(([program], socket) => {
      for (const message of ENGINES[engine](WORDINGS[runtime](program))) socket.send(message);
    });
    const file = join(folderWith({ a: '' }), 'a');
    await expect(copyFrom(t.cluster, pod.target, '/a', file)).rejects.toThrow(
      /needs tar in the container, which lacks tar$/,
    );
    await expect(copyTo(t.cluster, pod.target, file, '/a')).rejects.toThrow(/in the container, which lacks sh$/);
  },
);

test.each([
  ['stays as it is', 10_000, true],
  ['shrinks', 10, true],
  ['grows', 20_000, false],
])('over v4, a source that %s once it is measured arrives whole or not at all', async (_, size, arrives) => {
  const [source, folder] = [join(folderWith({ file: 'x'.repeat(10_000) }), 'file'), folderWith({ file: 'old' })];
  // The script runs here, with this machine's sh and tar. Its input is never closed.
  using pod = await podThat(([program, ...args], socket) => {
    const child = spawn(program, args, { cwd: folder });
    socket.once('message', () => writeFileSync(source, 'x'.repeat(size)));
    socket.on('message', (message) => child.stdin.write(message.subarray(1)));
    child.stdout.on('data', (bytes) => socket.send(frame(1, bytes)));
    child.stderr.on('data', (bytes) => socket.send(frame(2, bytes)));
    child.on('close', (code) => socket.send(exit(code)));
  });
  const outcome = await copyTo(t.cluster, pod.target, source, 'file').then(() => 'copied', String);
  expect([outcome, readdirSync(folder), readFileSync(join(folder, 'file'), 'utf8')]).toEqual(
    arrives ? ['copied', ['file'], 'x'.repeat(size)] : [expect.stringContaining('the copy failed'), ['file'], 'old'],
  );
});
