import type { Cluster, WireObject } from '../../index.ts';
import type { LocalInstaller } from '../../operator.ts';
import type { ControlPlane } from './control-plane.ts';
import { installCrds, isCrd, servedKinds } from './crds.ts';
import { awaitCrds, awaitRights, awaitWebhooks, isWebhookConfiguration } from './in-effect.ts';

/** The test cluster, as operators are installed in it. */
export interface Lab {
  admin: Cluster;
  plane: ControlPlane;
  /** The custom kinds that its garbage collector is known to have found, as `servedKinds` gives them. */
  collectedKinds: Set<string>;
  /** The roles and bindings of the last run of each account, by `NAMESPACE/NAME`. */
  rights: Map<string, WireObject[]>;
}

const isRoleOrBinding = ({ apiVersion }: WireObject) => apiVersion.startsWith('rbac.authorization.k8s.io/');

/** Puts one operator's objects into a test cluster. */
export class Installer implements LocalInstaller {
  readonly #lab: Lab;
  readonly #name: string;
  readonly #account: Cluster;
  #crds: WireObject[] = [];
  #configurations: WireObject[] = [];

  /** `account` is the operator's connection. */
  constructor(lab: Lab, name: string, account: Cluster) {
    this.#lab = lab;
    this.#name = name;
    this.#account = account;
  }

  async install(objects: WireObject[]): Promise<void> {
    const { admin } = this.#lab;
    const { crds = [], others = [] } = Object.groupBy(objects, (object) => (isCrd(object) ? 'crds' : 'others'));
    this.#crds = crds;
    this.#configurations = others.filter(isWebhookConfiguration);
    const names = new Set(others.flatMap(({ metadata }) => metadata.namespace ?? []));
    const namespaces = [...names].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }));
    // A patch leaves alone what the test has put on them.
    await admin.ensureAll(namespaces, { strategy: 'patch' });
    // Whoever installed them before, nothing of an earlier conversion's address may stay.
    await installCrds(admin, crds, { strategy: 'replace' });
    await this.#revokeAllBut(others.filter(isRoleOrBinding));
    await admin.ensureAll(others);
    await awaitRights(this.#account, others);
  }

  /** An earlier run of the same account may have had roles in places where this one has none. */
  async #revokeAllBut(wanted: WireObject[]): Promise<void> {
    const { admin, rights } = this.#lab;
    const account = `${this.#account.namespace}/${this.#name}`;
    const isWanted = ({ kind, metadata }: WireObject) =>
      wanted.some((one) => one.kind === kind && one.metadata.namespace === metadata.namespace);
    const outdated = (rights.get(account) ?? []).filter((one) => !isWanted(one));
    if (outdated.length) await admin.removeAll(outdated);
    rights.set(account, wanted);
  }

  async confirm(): Promise<void> {
    const { admin } = this.#lab;
    if (this.#crds.length) await awaitCrds(admin);
    if (this.#configurations.length) await awaitWebhooks(admin, this.#account.namespace);
    await this.#showKindsToCollector();
  }

  /** It looks for new kinds at its start, and then only twice a minute. Until then their children would outlive them. */
  async #showKindsToCollector(): Promise<void> {
    const { admin, plane, collectedKinds } = this.#lab;
    const kinds = servedKinds(this.#crds);
    if (kinds.every((kind) => collectedKinds.has(kind))) return;
    await plane.restartControllers(admin, this.#account.namespace);
    for (const kind of kinds) collectedKinds.add(kind);
  }

  /** Resolves once the API server calls them no more. */
  async removeWebhooks(): Promise<void> {
    if (!this.#configurations.length) return;
    await this.#lab.admin.removeAll(this.#configurations);
    await awaitWebhooks(this.#lab.admin, this.#account.namespace);
  }
}
