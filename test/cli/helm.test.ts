import { describe, expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { canInstall, install } from '../support/conda-forge.ts';
import { useFolders } from '../support/files.ts';
import { perkind, run, succeeding } from '../support/processes.ts';

const t = useSharedCluster();
const folderWith = useFolders();

const TEMPLATES = `
apiVersion: apps/v1
kind: Deployment
metadata: { name: '{{ .Release.Name }}' }
spec:
  selector: { matchLabels: { app: '{{ .Release.Name }}' } }
  template:
    metadata:
      labels: { app: '{{ .Release.Name }}' }
      annotations:
    spec:
      containers:
        - name: main
          image: 'example.invalid/app:{{ .Values.tag }}'
          resources: { requests: { cpu: 0.5 } }
          env:
          {{- range .Values.env }}
            - { name: {{ . }}, value: 'on' }
          {{- end }}
---
apiVersion: v1
kind: Service
metadata: { name: '{{ .Release.Name }}' }
spec: { type: NodePort, ports: [{ name: tcp, port: 53 }, { name: udp, port: 53, protocol: UDP }] }
---
apiVersion: v1
kind: Secret
metadata: { name: '{{ .Release.Name }}' }
stringData:
{{- range .Values.env }}
  {{ . }}: made-up
{{- end }}
`;

/** A release that Helm has installed and upgraded, and that somebody has edited since. */
async function liveRelease(version) {
  const program = await install('kubernetes-helm', version, 'helm');
  const name = unique('release');
  const chart = folderWith({
    'Chart.yaml': { apiVersion: 'v2', name: 'app', version: '1.0.0' },
    'values.yaml': { tag: 1, env: ['KEPT', 'DROPPED'] },
    'templates/all.yaml': TEMPLATES,
  });
  const where = ['--namespace', t.namespace, '--kubeconfig', t.access.kubeconfig];
  const helm = (verb, ...more) =>
    succeeding(run(program, [verb, name, chart, ...where, ...more], { env: { HOME: folderWith() } }));
  const ours = async (args, ...values) => {
    const { stdout: input } = await helm('template', '--set=tag=2', ...values);
    return perkind([...args, '-f', '-', ...where], { input });
  };
  const environment = () => t.stored('deployment', name).spec.template.spec.containers[0].env.map((each) => each.name);
  await helm('install');
  await helm('upgrade', '--set=tag=2');
  t.kubectl(['set', 'env', `deployment/${name}`, 'THEIRS=1']);
  const specs = () => ['deployment', 'service'].map((kind) => t.stored(kind, name).spec);
  return { name, ours, environment, specs };
}

// Helm 3 creates and patches, and Helm 4 applies on the server.
describe.runIf(canInstall).each(['3.14', '4.2'])('a release of Helm %s', (version) => {
  test('is taken over, with no rollout', async () => {
    const { name, ours, environment, specs } = await liveRelease(version);
    const before = specs();
    expect(await ours(['diff'])).toMatchObject({ code: 0, stdout: '' });
    expect(await ours(['apply', '--adopt=helm'])).toMatchObject({ code: 0, stderr: '' });
    expect(specs()).toEqual(before);
    expect(t.stored('service', name).metadata).not.toHaveProperty('annotations');
    expect(await ours(['diff', '--adopt=helm'])).toMatchObject({ code: 0, stdout: '' });

    expect(await ours(['apply'], '--set=env={KEPT}')).toMatchObject({ code: 0, stderr: '' });
    expect([environment(), Object.keys(t.stored('secret', name).data)]).toEqual([['KEPT', 'THEIRS'], ['KEPT']]);
  });

  test('becomes an application only when named, and outlives its records', async () => {
    const { name, ours, environment, specs } = await liveRelease(version);
    const before = specs();
    const apply = ['apply', '--app', name];
    expect(await ours(apply)).toMatchObject({ code: 1, stderr: expect.stringContaining('add --adopt helm') });

    const { code, stderr } = await ours([...apply, '--adopt=helm']);
    expect([code, specs()]).toEqual([0, before]);
    expect(t.kubectl(/kubectl (delete secret .*)/.exec(stderr)[1].split(' '))).toMatch(/v1" deleted.*\n.*v2" deleted/);
    expect(await ours(['diff', '--app', name])).toEqual({ code: 0, stdout: '', stderr: '' });

    expect(await ours(apply, '--set=env={KEPT}')).toMatchObject({ code: 0, stderr: '' });
    expect([environment(), Object.keys(t.stored('secret', name).data)]).toEqual([['KEPT', 'THEIRS'], ['KEPT']]);
  });
});
