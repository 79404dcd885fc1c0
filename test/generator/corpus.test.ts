import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { contentsOf, hasShared, shared, useFolders } from '../support/files.ts';
import { importKind, importKinds } from '../support/kinds.ts';
import { generate, perkind } from '../support/processes.ts';
import { COMPILERS, linkPackages, typeErrorsIn } from '../support/project.ts';

const folderWith = useFolders();

describe.runIf(hasShared)('the CRDs of real projects', () => {
  const t = useOwnCluster({ controllers: false });
  const project = folderWith();
  const out = join(project, 'kinds');
  beforeAll(async () => {
    await generate(['--crd', shared('corpus/crds'), '--out', out]);
    linkPackages(project);
    t.kubectl(['apply', '--server-side', '-R', '-f', shared('corpus/crds')]);
    t.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
  });

  test('all 48 import in both casings', async () => {
    for (const module of ['index', 'snake'])
      expect(new Set((await importKinds(out, module)).map(({ kind, group }) => `${kind}.${group}`)).size).toBe(48);
  });

  test.each(Object.entries(COMPILERS))('and compile under TypeScript %s', async (_, compiler) => {
    expect(await typeErrorsIn(project, { compiler, include: ['kinds/*-*/**/*.d.ts'] })).toBe('');
  });

  test('from a cluster they give the same types as from their files', async () => {
    const live = folderWith();
    const include = readdirSync(out).flatMap((name) => (name.includes('-') ? ['--include', name] : []));
    await generate(['--cluster', '--kubeconfig', t.access.kubeconfig, '--out', live, ...include]);
    const [fromFiles, fromCluster] = [out, live].map(contentsOf);
    expect(Object.keys(fromCluster)).toEqual(Object.keys(fromFiles));
    for (const path of Object.keys(fromFiles).filter((file) => file.endsWith('.d.ts')))
      expect(fromCluster[path], path).toBe(fromFiles[path]);
  });

  test.each([
    [
      'cert-manager-io-certificate',
      {
        secret_name: 'tls',
        dns_names: ['a.example'],
        is_ca: false,
        issuer_ref: { name: 'ca' },
        secret_template: { labels: { teamName: 'a' } },
      },
      {
        secretName: 'tls',
        dnsNames: ['a.example'],
        isCA: false,
        issuerRef: { name: 'ca' },
        secretTemplate: { labels: { teamName: 'a' } },
      },
    ],
    [
      'gateway-networking-k8s-io-http-route',
      { parent_refs: [{ name: 'edge', section_name: 'web' }], rules: [{ backend_refs: [{ name: 'web', port: 80 }] }] },
      {
        parentRefs: [{ name: 'edge', sectionName: 'web' }],
        rules: [{ backendRefs: [{ name: 'web', port: 80, weight: 1 }] }],
      },
    ],
    [
      'monitoring-coreos-com-service-monitor',
      {
        selector: { match_labels: { app_name: 'web' } },
        endpoints: [{ target_port: 9090, tls_config: { server_name: 'web' } }],
      },
      {
        selector: { matchLabels: { app_name: 'web' } },
        endpoints: [{ targetPort: 9090, tlsConfig: { serverName: 'web' } }],
      },
    ],
    [
      'route-openshift-io-route',
      { to: { kind: 'Service', name: 'web' }, tls: { termination: 'reencrypt', destination_ca_certificate: 'x' } },
      { to: { kind: 'Service', name: 'web' }, tls: { termination: 'reencrypt', destinationCACertificate: 'x' } },
    ],
  ])('%s in snake_case is stored rightly, and unchanged the second time', async (name, spec, stored) => {
    const kind = await importKind(out, name, 'v1', 'snake');
    const ensure = async () =>
      (await t.api(kind).ensure({ metadata: { name: 'web' }, spec }, { validate: true })).action;
    expect([await ensure(), await ensure()]).toEqual(['created', 'unchanged']);
    expect(t.stored(`${kind.plural}.${kind.group}`, 'web').spec).toMatchObject(stored);
  });
});

describe.runIf(hasShared)("OpenShift's specs", () => {
  test('give its kinds with the right paths and scope, as packages that compile and as modules', async () => {
    const cwd = folderWith();
    await generate(
      [
        '--spec',
        shared('corpus/openshift/openshift-3x-swagger-with-paths.json'),
        '--out',
        'kinds',
        '--ansible',
        'library',
      ],
      { cwd },
    );
    const kinds = await importKinds(join(cwd, 'kinds'));
    const places = kinds.map(
      ({ group, version, plural, kind, namespaced }) => `${kind} ${group}/${version}/${plural} ${namespaced}`,
    );
    expect(places).toEqual(
      expect.arrayContaining([
        'Route route.openshift.io/v1/routes true',
        'DeploymentConfig apps.openshift.io/v1/deploymentconfigs true',
        'BuildConfig build.openshift.io/v1/buildconfigs true',
        'ImageStream image.openshift.io/v1/imagestreams true',
        'Project project.openshift.io/v1/projects false',
        'Template template.openshift.io/v1/templates true',
      ]),
    );
    expect(readdirSync(join(cwd, 'library'))).toEqual(
      expect.arrayContaining(['openshift_v1_route', 'openshift_v1_deployment_config', 'k8s_v1_config_map']),
    );
    linkPackages(cwd);
    expect(await typeErrorsIn(cwd, { compiler: 'typescript-7', include: ['kinds/*/v*/*.d.ts'] })).toBe('');
  });

  test('the one with no paths is refused with the reason', async () => {
    const { code, stderr } = await perkind([
      'generate',
      '--spec',
      shared('corpus/openshift/openshift-api-definitions-only.json'),
      '--out',
      folderWith(),
    ]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('has no paths')]);
  });
});
