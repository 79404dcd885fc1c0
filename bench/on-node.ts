// The scenario that needs pods. Only for use under test/node/with-node.
import { ok, strictEqual } from 'node:assert';
import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IMAGE, startNode } from '../test/node/start-node.ts';
import { compare, timed } from './measure.ts';

if (process.env.PERKIND_NO_NODE) {
  console.log(`\nSkipped the operations: ${process.env.PERKIND_NO_NODE}`);
  process.exit();
}
const plane = await startNode();
const run = (...command: string[]) => timed(command, { KUBECONFIG: plane.kubeconfig, HOME: plane.folder });
const kubectl = (...args: string[]) => run(plane.kubectl, ...args);
const perkind = (...args: string[]) => run(process.execPath, 'bench/programs/ops.mjs', ...args);
const inBox = (...command: string[]) => kubectl('exec', 'box', '--', ...command).output;

kubectl('wait', 'serviceaccount/default', '--for=create');
kubectl('run', 'box', `--image=${IMAGE}`);
kubectl('wait', 'pod/box', '--for=condition=Ready', '--timeout=90s');
const [source, back, bytes] = [join(plane.folder, 'source'), join(plane.folder, 'back'), randomBytes(200_000_000)];
const checksum = createHash('md5').update(bytes).digest('hex');
writeFileSync(source, bytes);

const uploading =
  (copy: typeof perkind, ...args: string[]) =>
  () => {
    inBox('rm', '-f', '/tmp/copy');
    const sample = copy(...args);
    ok(inBox('md5sum', '/tmp/copy').startsWith(checksum));
    return sample;
  };
compare('Copy 200 MB to a pod', 5, {
  perkind: uploading(perkind, 'to', source, '/tmp/copy'),
  kubectl: uploading(kubectl, 'cp', source, 'box:/tmp/copy'),
});

const downloading =
  (copy: typeof perkind, ...args: string[]) =>
  () => {
    rmSync(back, { force: true });
    const sample = copy(...args);
    ok(readFileSync(back).equals(bytes));
    return sample;
  };
compare('Copy 200 MB from a pod', 5, {
  perkind: downloading(perkind, 'from', '/tmp/copy', back),
  kubectl: downloading(kubectl, 'cp', 'box:/tmp/copy', back),
});

const executing =
  (runAll: typeof perkind, ...args: string[]) =>
  () => {
    const sample = runAll(...args);
    strictEqual(sample.output, 'ok\n'.repeat(50));
    return sample;
  };
compare('50 short execs, one after another', 3, {
  perkind: executing(perkind, 'exec'),
  kubectl: executing(run, 'sh', '-c', 'for n in $(seq 50); do "$0" exec box -- echo ok; done', plane.kubectl),
});
await plane.stop();
