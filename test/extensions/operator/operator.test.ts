import { ClusterRole } from '@perkind/cluster-role';
import { ConfigMap } from '@perkind/config-map';
import { ConfigError } from '@perkind/core';
import { admission, controller, operator } from '@perkind/core/operator';
import { Node } from '@perkind/node';
import { Secret } from '@perkind/secret';
import { StatefulSet } from '@perkind/stateful-set';
import { describe, expect, test } from 'vitest';
import { defineNotes } from './notes.ts';

const { Note, NewerNote } = defineNotes({ group: 'example.com' });
const reconcile = () => {};
const pods = { apiGroups: [''], resources: ['pods'], verbs: ['list'] };
const ELECTION = { leases: 'create', 'leases notes': 'get update' };
const objectsOf = (options) => operator({ name: 'notes', ...options }).objects({ namespace: 'home' });
const kindsOf = (options) => objectsOf(options).map(({ kind }) => kind);

/** For each namespace, and for the cluster, each resource with its verbs. */
function rightsOf(options) {
  const roles = objectsOf(options).filter(({ rules }) => rules);
  const describeRule = ({ resources, verbs, resourceNames = [] }) => [
    [...resources, ...resourceNames].join(' '),
    verbs.join(' '),
  ];
  return Object.fromEntries(
    roles.map(({ metadata, rules }) => [metadata.namespace ?? 'cluster', Object.fromEntries(rules.map(describeRule))]),
  );
}

describe('its objects', () => {
  test('with no webhook and no conversion, nothing is there for a certificate', () => {
    const options = { kinds: [Note], controllers: [controller(Note, { reconcile })] };
    expect(kindsOf(options)).toEqual([
      'ServiceAccount',
      'ClusterRole',
      'ClusterRoleBinding',
      'Role',
      'RoleBinding',
      'CustomResourceDefinition',
    ]);
    expect(rightsOf(options)).toEqual({
      cluster: { notes: 'get list watch', 'notes/status': 'patch', events: 'create patch' },
      home: ELECTION,
    });
  });

  test("its CRD and webhooks name its Service, and the kind's own CRD is left as it is", () => {
    const before = structuredClone(NewerNote.crd);
    const options = { kinds: [NewerNote], webhooks: [admission(NewerNote, { validate() {} })] };
    const byKind = Object.fromEntries(objectsOf(options).map((object) => [object.kind, object]));
    const service = { name: 'notes', namespace: 'home', port: 443 };
    expect(byKind.CustomResourceDefinition.spec.conversion.webhook.clientConfig).toEqual({
      service: { ...service, path: '/convert/notes.example.com' },
    });
    expect(byKind.ValidatingWebhookConfiguration.webhooks).toMatchObject([{ clientConfig: { service } }]);
    expect(byKind.RoleBinding.subjects).toEqual([{ kind: 'ServiceAccount', name: 'notes', namespace: 'home' }]);
    expect(NewerNote.crd).toEqual(before);
    expect(Object.keys(rightsOf(options).cluster)).toEqual([
      'customresourcedefinitions notes.example.com',
      'mutatingwebhookconfigurations notes',
      'validatingwebhookconfigurations notes',
    ]);
  });

  test("the guard of an older version comes first, and a new version changes no other webhook's path", () => {
    function webhooksOf(kind) {
      const objects = objectsOf({ kinds: [kind], webhooks: [admission(kind, { mutate() {} })] });
      const { webhooks } = objects.find((object) => object.kind === 'MutatingWebhookConfiguration');
      return webhooks.map(({ clientConfig, matchPolicy }) => `${matchPolicy} ${clientConfig.service.path}`);
    }
    expect(webhooksOf(Note)).toEqual(['Equivalent /mutate/notes.example.com']);
    expect(webhooksOf(NewerNote)).toEqual(['Exact /mutate/v1.conversion.notes.example.com', ...webhooksOf(Note)]);
  });

  test('a Namespace is among them only if none was named', () => {
    const [namespace, account] = operator({ name: 'notes' }).objects();
    expect(namespace).toMatchObject({ kind: 'Namespace', metadata: { name: 'notes-system' } });
    expect(account.metadata.namespace).toBe('notes-system');
    expect(kindsOf({})).toEqual(['ServiceAccount']);
  });

  test("cert-manager's annotation is on all that must trust the certificate", () => {
    const webhooks = [admission(NewerNote, { mutate() {} })];
    const objects = objectsOf({ kinds: [NewerNote], webhooks, certificate: { secret: 'tls', certManager: 'issued' } });
    const annotated = objects.filter(
      ({ metadata }) => metadata.annotations?.['cert-manager.io/inject-ca-from'] === 'home/issued',
    );
    expect(annotated.map(({ kind }) => kind)).toEqual(['CustomResourceDefinition', 'MutatingWebhookConfiguration']);
  });

  test('each right is given where it is used, and no wider', () => {
    const watches = [
      { kind: ConfigMap, namespace: 'settings', map: () => [] },
      { kind: Node, map: () => [] },
    ];
    const controllers = [
      controller(Note, { owns: [StatefulSet], reads: [Secret], watches, grants: [pods], reconcile }),
      controller(Secret, { allNamespaces: false, reconcile }),
    ];
    const inEach = {
      notes: 'get list watch',
      'notes/status': 'patch',
      'notes/finalizers': 'update',
      statefulsets: 'get list watch create patch delete',
      persistentvolumeclaims: 'list',
      secrets: 'get list watch',
      events: 'create patch',
      pods: 'list',
    };
    expect(rightsOf({ controllers, namespaces: ['shop', 'blog'] })).toEqual({
      shop: inEach,
      blog: inEach,
      settings: { configmaps: 'get list watch' },
      home: { secrets: 'get list watch', events: 'create patch', ...ELECTION },
      cluster: { nodes: 'get list watch' },
    });
  });

  test('a cluster-scoped kind has its Events in `default`, and what its ClusterRoles give is held everywhere', () => {
    const controllers = [controller(Node, { owns: [ClusterRole, Secret], grants: [pods], reconcile })];
    const { cluster, ...namespaced } = rightsOf({ controllers, namespace: 'shop' });
    expect(Object.keys(cluster)).toEqual(['nodes', 'nodes/status', 'nodes/finalizers', 'clusterroles', 'pods']);
    expect(namespaced).toEqual({
      default: { events: 'create patch' },
      home: ELECTION,
      shop: { secrets: 'get list watch create patch delete' },
    });
  });
});

const named = (options) => () => operator({ name: 'notes', ...options });
const controlling = (options) => () => controller(Note, { reconcile, ...options });
const twice = (one, other) => named({ controllers: [controlling(one)(), controlling(other)()] });

test.each([
  ['name must be up to 48 lower-case letters', () => operator({})],
  ['it is "My_Notes"', named({ name: 'My_Notes' })],
  ['name cannot be "default"', named({ name: 'default' })],
  ['operator has no option "controller"; did you mean "controllers"?', named({ controller: [] })],
  ['kinds must be a list', named({ kinds: Note })],
  ['kinds: ConfigMap is not from defineKind', named({ kinds: [ConfigMap] })],
  ['kinds has notes.example.com twice', named({ kinds: [NewerNote, NewerNote.at('v1')] })],
  ['controllers[0] must be what controller(Kind, options) gives', named({ controllers: [{ reconcile }] })],
  ['webhooks[0] must be what admission(Kind, handlers) gives', named({ webhooks: [{ validate() {} }] })],
  ['two controllers are called "note"', twice({}, {})],
  ['have the field manager "note-controller"', twice({}, { name: 'other', fieldManager: 'note-controller' })],
  ['"" is not the name of a namespace', named({ namespace: '' })],
  ['namespaces takes a list of one or more names', named({ namespaces: [] })],
  ['give only one of the options that choose namespaces', named({ namespace: 'a', namespaces: ['b'] })],
  ['certificate has no option "lifetim"', named({ certificate: { lifetim: 1 } })],
  ['objects: "" is not the name of a namespace', () => named({})().objects({ namespace: '' })],
  [
    'image must be like registry.example.com/name:1.0, and is undefined',
    () => named({})().objects({ image: undefined }),
  ],
  ['image must be like', () => named({})().objects({ image: '' })],
  ['replicas must be a whole number', () => named({})().objects({ image: 'notes:1', replicas: 1.5 })],
  ['replicas needs an image', () => named({})().objects({ replicas: 1 })],
  ['controller has no option "read"; did you mean "reads"?', controlling({ read: [Secret] })],
  ['controller has no option "signal"', controlling({ signal: AbortSignal.abort() })],
  ['reconcile must be a function', controlling({ reconcile: undefined })],
  ['Expected a kind', controlling({ reads: ['secrets'] })],
  ['so it cannot own a Node', controlling({ owns: [Node] })],
  ['controller: "" is not the name of a namespace', controlling({ namespace: '' })],
  ['grants: verbs has a wildcard', controlling({ grants: [{ ...pods, verbs: ['*'] }] })],
  ['grants: apiGroups must be a list', controlling({ grants: [{ ...pods, apiGroups: undefined }] })],
])('bad input is refused at once: %s', (message, make) => {
  expect(make).toThrow(ConfigError);
  expect(make).toThrow(message);
});
