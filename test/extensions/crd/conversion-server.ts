import { execFile } from 'node:child_process';
import { afterAll, beforeAll } from 'vitest';
import { webhookConfigurations } from '../../../packages/core/src/extensions/operator/admission/configurations.ts';
import { admissionRoutes } from '../../../packages/core/src/extensions/operator/admission/routes.ts';
import { conversionRoute } from '../../../packages/core/src/extensions/operator/webhooks/conversion.ts';
import { serveWebhooks } from '../../../packages/core/src/extensions/operator/webhooks/server.ts';
import { makeCertificate } from '../../support/certificates.ts';
import { unique, useSharedCluster } from '../../support/cluster.ts';

/** The shared cluster, with webhooks in this process. Its kubectl does not block, as they must answer meanwhile. */
export function useWebhooks() {
  const lab = useSharedCluster();
  const servers = [];
  const installed = new Map();
  const logged = [];
  let certificate;
  beforeAll(() => {
    certificate = makeCertificate(lab.access.folder, unique('conversion'));
  });
  afterAll(async () => {
    await lab.cluster.removeAll([...installed.values()].reverse(), { wait: true });
    await Promise.all(servers.map((server) => server.close()));
  });

  function kubectl(args: string[], input?: object, moreEnv = {}): Promise<{ stdout: string; stderr: string }> {
    const env = { PATH: process.env.PATH, HOME: lab.access.folder, KUBECONFIG: lab.access.kubeconfig, GOGC: '400' };
    return new Promise((resolve, reject) => {
      const options = { env: { ...env, ...moreEnv }, maxBuffer: 2 ** 26 };
      const child = execFile(lab.access.kubectl, ['-n', lab.namespace, ...args], options, (error, stdout, stderr) =>
        error ? reject(new Error(stderr)) : resolve({ stdout, stderr }),
      );
      child.stdin.end(input && JSON.stringify(input));
    });
  }

  async function serve(routes) {
    const server = await serveWebhooks({ host: '127.0.0.1', port: 0, routes, log: (entry) => logged.push(entry) });
    servers.push(server);
    server.setKeyPair({ cert: `${certificate.cert}`, key: `${certificate.key}` });
    return { url: `https://127.0.0.1:${server.port}`, caBundle: certificate.cert.toString('base64') };
  }

  async function ensure(objects) {
    for (const object of objects) installed.set(`${object.kind} ${object.metadata.name}`, object);
    await lab.cluster.ensureAll(objects, { wait: true });
  }

  /** Installs or updates the kind's CRD, and these admission webhooks. */
  async function install(kind, webhooks = []) {
    const installation = { name: kind.group, namespace: lab.namespace, ownKinds: [kind] };
    const conversion = conversionRoute(kind);
    const { url, caBundle } = await serve([conversion, ...admissionRoutes(webhooks, installation)]);
    const crd = structuredClone(kind.crd);
    if (crd.spec.conversion.webhook)
      crd.spec.conversion.webhook.clientConfig = { url: `${url}${conversion.path}`, caBundle };
    const configurations = webhookConfigurations({ ...installation, webhooks, address: { url } });
    for (const webhook of configurations.flatMap((one) => one.webhooks)) webhook.clientConfig.caBundle = caBundle;
    await ensure([crd, ...configurations]);
  }

  /** Somebody else's webhook. One of ours would let a write through that changes nothing. */
  async function denyUpdates({ group, plural }, name: string) {
    const answer = (request) => ({ allowed: request.name !== name });
    const webhook = {
      name: group,
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      clientConfig: await serve([{ path: '/', review: 'AdmissionReview', answer }]),
      rules: [{ apiGroups: [group], apiVersions: ['*'], resources: [plural], operations: ['UPDATE'] }],
    };
    const [apiVersion, kind] = ['admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration'];
    await ensure([{ apiVersion, kind, metadata: { name: group }, webhooks: [webhook] }]);
  }

  const read = async (resource: string, name: string) =>
    JSON.parse((await kubectl(['get', resource, name, '-o', 'json', '--show-managed-fields'])).stdout);

  return { lab, kubectl, install, denyUpdates, read, logged };
}
