import { connect } from '../../client/connect.ts';
import { isExemptBy, type ConnectOptions } from '../../client/for-extensions.ts';
import { homedir } from 'node:os';
import { delimiter } from 'node:path';
import { ConfigError } from '../../util/errors.ts';
import { isObject, withoutUndefined, type JsonObject } from '../../util/json.ts';
import type { Cluster } from '../../client/cluster-types.ts';
import { CONNECTION_PARAMETERS, OTHER_NAMES } from './option-names.ts';
import { Options } from './parameters.ts';

/** Ansible expands `~` in a path. */
export const expandHome = (path: string): string => path.replace(/^~(?=\/|$)/, homedir);

function fromEnvironment(): JsonObject {
  const names = [...Object.entries(OTHER_NAMES), ...CONNECTION_PARAMETERS.map((name) => [name, name] as const)];
  const set = names.flatMap(([variable, name]) => {
    const value = process.env[`K8S_AUTH_${variable.toUpperCase()}`];
    if (!value || !CONNECTION_PARAMETERS.includes(name)) return [];
    return [[name, name === 'impersonate_groups' ? value.split(',') : value] as const];
  });
  return Object.fromEntries(set);
}

/** Connects by the task's parameters, with `K8S_AUTH_*` for those that the task leaves out. */
async function connectWith(given: JsonObject, onWarning: (message: string) => void): Promise<Cluster> {
  const options = new Options({ ...fromEnvironment(), ...given });
  const path = (name: string) => (options.has(name) ? expandHome(options.text(name) ?? '') : undefined);
  const kubeconfig = options.raw('kubeconfig');
  const verify = options.flag('validate_certs');
  const [user, groups] = [options.text('impersonate_user'), options.texts('impersonate_groups')];
  if (groups?.length && !user) throw new ConfigError('impersonate_groups needs impersonate_user');
  const settings: ConnectOptions = withoutUndefined({
    onWarning,
    kubeconfig: isObject(kubeconfig) ? kubeconfig : options.text('kubeconfig')?.split(delimiter).map(expandHome),
    context: options.text('context'),
    server: options.text('host'),
    token: options.text('api_key'),
    username: options.text('username'),
    password: options.text('password'),
    insecureSkipTlsVerify: verify === undefined ? undefined : !verify,
    certificateAuthority: path('ca_cert'),
    clientCertificate: path('client_cert'),
    clientKey: path('client_key'),
    proxyUrl: options.text('proxy'),
    impersonate: user ? { user, groups } : undefined,
  });
  const cluster = await connect(settings);
  const noProxy = options.text('no_proxy');
  if (!noProxy || !isExemptBy(new URL(cluster.server), noProxy)) return cluster;
  await cluster.close();
  return connect({ ...settings, proxyUrl: '' });
}

/** Works on the caller's connection, or on one made for this task alone. */
export async function withCluster<Value>(
  options: JsonObject,
  given: Cluster | undefined,
  onWarning: (message: string) => void,
  work: (cluster: Cluster) => Promise<Value>,
): Promise<Value> {
  const own = given && CONNECTION_PARAMETERS.find((name) => name in options);
  if (own) throw new ConfigError(`Give the parameter ${own} or a cluster, not both`);
  const cluster = given ?? (await connectWith(options, onWarning));
  try {
    return await work(cluster);
  } finally {
    if (!given) await cluster.close();
  }
}
