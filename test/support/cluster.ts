import { randomBytes } from 'node:crypto';
import { connect } from '@perkind/core';
import { afterAll, beforeAll, inject } from 'vitest';
import { runKubectl, startControlPlane } from './control-plane.ts';

export const unique = (prefix) => `${prefix}-${randomBytes(4).toString('hex')}`;

/** A namespace of this file's own, a connection to it, and kubectl to read back with. */
function harness(accessOf) {
  const opened = [];
  const self = {
    namespace: unique('test'),
    access: undefined,
    cluster: undefined,
    async connect(options = {}) {
      const cluster = await connect({
        kubeconfig: self.access.kubeconfig,
        namespace: self.namespace,
        onWarning() {},
        ...options,
      });
      opened.push(cluster);
      return cluster;
    },
    api: (kind) => self.cluster.api(kind),
    tryKubectl: (args, input) =>
      runKubectl(
        self.access,
        ['-n', self.namespace, ...args],
        typeof input === 'object' ? JSON.stringify(input) : input,
      ),
    kubectl(args, input) {
      const { status, stdout, stderr } = self.tryKubectl(args, input);
      if (status !== 0) throw new Error(`kubectl ${args.join(' ')}: ${stderr}`);
      return stdout;
    },
    /** The object as kubectl sees it, or undefined. */
    stored(...what) {
      const text = self.kubectl(['get', ...what, '-o', 'json', '--ignore-not-found', '--show-managed-fields']);
      return text ? JSON.parse(text) : undefined;
    },
    setStatus: (kind, name, status) =>
      self.kubectl(['patch', kind, name, '--subresource=status', '--type=merge', '-p', JSON.stringify({ status })]),
    install(...crds) {
      for (const crd of crds) self.kubectl(['apply', '--server-side', '-f', '-'], crd);
      self.kubectl(['wait', '--for=condition=Established', ...crds.map(({ metadata }) => `crd/${metadata.name}`)]);
    },
    /** A user who has these verbs on these resources in the namespace, and nothing else. */
    async userWho(verbs, resources) {
      const user = unique('user');
      self.kubectl(['create', 'role', user, `--verb=${verbs}`, `--resource=${resources}`]);
      self.kubectl(['create', 'rolebinding', user, `--role=${user}`, `--user=${user}`]);
      while (self.tryKubectl(['auth', 'can-i', verbs[0], resources[0], `--as=${user}`]).status !== 0);
      return self.connect({ impersonate: { user } });
    },
  };
  beforeAll(async () => {
    self.access = await accessOf();
    self.kubectl(['create', 'namespace', self.namespace]);
    // Pods need it, and the controller that makes it may be behind, or not running.
    self.tryKubectl(['create', 'serviceaccount', 'default']);
    self.cluster = await self.connect();
  });
  afterAll(async () => {
    await Promise.all(opened.map((cluster) => cluster.close()));
    await self.access?.stop?.();
  });
  return self;
}

/** The server that all test files share. */
export const useSharedCluster = () => harness(() => inject('access'));

/** A server of this file's own, for tests that restart it, need it empty, or need another version. */
export const useOwnCluster = (options = {}) => harness(() => startControlPlane(options));

/** The error that a promise rejects with. */
export const rejectionOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('Expected a rejection')),
    (error) => error,
  );
