import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { runOnBothSides, step } from '../support/differential.ts';
import { contentsOf, useFolders } from '../support/files.ts';
import { container, onNode, pod, running, workload } from './pods.ts';

onNode('the modules that need a pod', () => {
  const t = useSharedCluster();
  const folderWith = useFolders();
  afterAll(() => void t.kubectl(['uncordon', 'test-node']));

  const box = { namespace: 'SIDE', pod: 'box' };
  const output = ({ rc, stdout, stderr, stdout_lines }) => [rc, stdout, stderr, stdout_lines];
  const exec = (command, keywords) => step('k8s_exec', { ...box, container: 'main', command }, output, keywords);
  const cp = (parameters, read) => step('k8s_cp', { ...box, container: 'main', ...parameters }, read);
  const log = (parameters) =>
    step('k8s_log', { namespace: 'SIDE', ...parameters }, ({ log, log_lines }) => [log, log_lines]);
  const drain = (delete_options) =>
    step('k8s_drain', { name: 'test-node', pod_selectors: ['side=SIDE'], delete_options });
  const STEPS = {
    exec: exec(`sh -c 'echo "$0"; echo trouble >&2' "two words"`),
    'an exit code fails': exec(`sh -c 'exit 3'`),
    'copy content': cp({ content: 'text é\n', remote_path: '/tmp/content' }),
    'copy a file into a folder': cp({ local_path: 'site/index.html', remote_path: '/tmp' }),
    'copy a folder': cp({ local_path: 'site', remote_path: '/tmp', no_preserve: true }),
    'what arrived': exec(`sh -c 'cd /tmp; for file in $(find . -type f | sort); do echo $file; cat $file; done'`),
    'copy back': cp(
      { state: 'from_pod', remote_path: '/tmp/site', local_path: '{{ playbook_dir }}/back' },
      (_, folder) => contentsOf(join(folder, 'back')),
    ),
    'copying what is missing fails': cp({ state: 'from_pod', remote_path: '/absent', local_path: 'back' }),
    'a log': log({ name: 'box', container: 'main', tail_lines: 1, since_seconds: 600 }),
    'all logs': log({ name: 'box', all_containers: true }),
    "a workload's log": log({ kind: 'Deployment', api_version: 'apps/v1', name: 'web' }),
    'a log by labels': log({ label_selectors: ['app=web'] }),
    'a drain without force fails': drain({}),
    drain: drain({ force: true, terminate_grace_period: 0, wait_timeout: 30, wait_sleep: 1 }),
    'what is left': step('k8s_info', { kind: 'Pod', namespace: 'SIDE' }, ({ resources }) =>
      resources.map(({ metadata }) => metadata.labels.app),
    ),
  };

  test('give what kubernetes.core gives', { timeout: 300_000 }, async () => {
    const saying = (text, more) => container(`printf '${text}'; trap exit TERM; sleep 86400 & wait`, more);
    async function prepare(side) {
      t.kubectl(['uncordon', 'test-node']);
      t.kubectl(['wait', 'serviceaccount/default', '--for=create', '-n', side]);
      const two = running([saying('first\\nsecond\\n'), saying('other\\n', { name: 'other' })]);
      const objects = [
        pod('box', two, { labels: { side } }),
        workload('Deployment', 'web', running(saying('serving\\n'))),
      ];
      await (await t.connect({ namespace: side })).ensureAll(objects, { wait: { timeout: 90_000 } });
    }
    const files = { 'site/index.html': 'page\n', 'site/inner/style.css': 'style\n', 'back/kept': '' };
    const { theirs, ours, failures } = await runOnBothSides(t, folderWith, STEPS, { files, prepare, inTurn: true });
    expect(ours).toEqual(theirs);
    expect(failures).toEqual(Object.keys(STEPS).filter((name) => name.endsWith(' fails')));
    expect(ours['what is left'].seen).toEqual(['web']);
  });
});
