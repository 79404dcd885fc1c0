import { deepStrictEqual } from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { StartClusterOptions } from '../packages/core/src/testing.ts';
import { kubeconfigOf, runKubectl, startControlPlane, type ControlPlane } from '../test/support/control-plane.ts';
import { timed, type Sample } from './measure.ts';

export const PERKIND = [process.execPath, 'dist/cli/perkind.js'];

const EVERYTHING = {
  subjects: [{ kind: 'ServiceAccount', serviceAccount: { name: 'bench', namespace: 'default' } }],
  resourceRules: [{ verbs: ['*'], apiGroups: ['*'], resources: ['*'], clusterScope: true, namespaces: ['*'] }],
  nonResourceRules: [{ verbs: ['*'], nonResourceURLs: ['*'] }],
};

export interface ConfigMapFile {
  path: string;
  items: { metadata: { name: string }; data: object }[];
}

/** A fresh server. Contenders log in as one account, whose requests the server counts and never throttles. */
export class Arena {
  readonly plane: ControlPlane;
  readonly kubeconfig: string;
  #namespaces = 0;

  static async run(scenario: (arena: Arena) => Promise<void> | void, options: StartClusterOptions = {}): Promise<void> {
    const plane = await startControlPlane({ controllers: false, ...options });
    try {
      await scenario(new Arena(plane));
    } finally {
      await plane.stop();
    }
  }

  private constructor(plane: ControlPlane) {
    this.plane = plane;
    this.kubectl('create', 'serviceaccount', 'bench');
    this.kubectl(
      'create',
      'clusterrolebinding',
      'bench',
      '--clusterrole=cluster-admin',
      '--serviceaccount=default:bench',
    );
    const spec = { matchingPrecedence: 2, priorityLevelConfiguration: { name: 'exempt' }, rules: [EVERYTHING] };
    const flow = {
      apiVersion: 'flowcontrol.apiserver.k8s.io/v1',
      kind: 'FlowSchema',
      metadata: { name: 'bench' },
      spec,
    };
    this.kubectl('create', '-f', this.save('flow.json', flow));
    const token = this.kubectl('create', 'token', 'bench').trim();
    this.kubeconfig = this.save(
      'bench-kubeconfig',
      kubeconfigOf({ server: plane.server, 'certificate-authority': plane.certificateAuthority }, { token }),
    );
  }

  kubectl(...args: string[]): string {
    const { status, stdout, stderr } = runKubectl(this.plane, args);
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }

  save(name: string, content: object): string {
    const path = join(this.plane.folder, name);
    writeFileSync(path, JSON.stringify(content));
    return path;
  }

  newNamespace(): string {
    const name = `bench-${this.#namespaces++}`;
    this.kubectl('create', 'namespace', name);
    return name;
  }

  /** ConfigMaps of ten keys each. */
  configMaps(count: number): ConfigMapFile {
    const items = Array.from({ length: count }, (_, index) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: `item-${String(index).padStart(6, '0')}` },
      data: Object.fromEntries(Array.from({ length: 10 }, (_, key) => [`key${key}`, `value ${key} of item ${index}`])),
    }));
    return { items, path: this.save(`${count}.json`, { apiVersion: 'v1', kind: 'List', items }) };
  }

  assertStored(namespace: string, { items }: Pick<ConfigMapFile, 'items'>): void {
    const stored = JSON.parse(
      this.kubectl('get', '--raw', `/api/v1/namespaces/${namespace}/configmaps`),
    ) as ConfigMapFile;
    const contents = (list: ConfigMapFile['items']) => new Map(list.map(({ metadata, data }) => [metadata.name, data]));
    deepStrictEqual(contents(stored.items), contents(items));
  }

  measure(command: string[], env: NodeJS.ProcessEnv = {}): Sample {
    const before = this.#counts();
    const sample = timed(command, { KUBECONFIG: this.kubeconfig, HOME: this.plane.folder, ...env });
    const after = this.#counts();
    return { ...sample, requests: after.requests - before.requests, writes: after.writes - before.writes };
  }

  /** A server works on for seconds after its start, and after a new CRD. */
  async settle(): Promise<void> {
    const busy = () => Number(/^process_cpu_seconds_total (\S+)$/m.exec(this.kubectl('get', '--raw', '/metrics'))?.[1]);
    for (let [before, now] = [-Infinity, busy()]; now - before > 0.15; [before, now] = [now, busy()])
      await setTimeout(1000);
  }

  #counts() {
    const metrics = this.kubectl('get', '--raw', '/metrics');
    const sum = (pattern: RegExp) =>
      [...metrics.matchAll(pattern)].reduce((total, [, value]) => total + Number(value), 0);
    return {
      requests: sum(/^apiserver_flowcontrol_dispatched_requests_total\{flow_schema="bench".* (\S+)$/gm),
      writes: sum(
        /^apiserver_request_total\{(?!.*(?:leases|flowschemas)).*dry_run="".*verb="(?:APPLY|PATCH|POST|PUT)".* (\S+)$/gm,
      ),
    };
  }
}
