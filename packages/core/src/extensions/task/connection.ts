import { homedir } from 'node:os';
import { delimiter } from 'node:path';
import { openSession, getSession, type Session } from '../../api/session.ts';
import type { ConnectOptions } from '../../connection/options.ts';
import { isExemptBy } from '../../connection/proxy.ts';
import { resolveSettings } from '../../connection/settings.ts';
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

/** The connection parameters, with `K8S_AUTH_*` for those that the task leaves out. */
function readConnectOptions(given: JsonObject): ConnectOptions {
  const options = new Options({ ...fromEnvironment(), ...given });
  const path = (name: string) => (options.has(name) ? expandHome(options.text(name) ?? '') : undefined);
  const kubeconfig = options.raw('kubeconfig');
  const verify = options.flag('validate_certs');
  const [user, groups] = [options.text('impersonate_user'), options.texts('impersonate_groups')];
  if (groups?.length && !user) throw new ConfigError('impersonate_groups needs impersonate_user');
  const connect: ConnectOptions = withoutUndefined({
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
  const noProxy = options.text('no_proxy');
  const isDirect = noProxy && isExemptBy(new URL(resolveSettings(connect).endpoint.server), noProxy);
  return isDirect ? { ...connect, proxyUrl: '' } : connect;
}

/** Works on the caller's connection, or on one made for this task alone. Its loose warnings go to `warnings`. */
export async function inSession<Value>(
  options: JsonObject,
  cluster: Cluster | undefined,
  warnings: string[],
  work: (session: Session) => Promise<Value>,
): Promise<Value> {
  const own = cluster && CONNECTION_PARAMETERS.find((name) => name in options);
  if (own) throw new ConfigError(`Give the parameter ${own} or a cluster, not both`);
  const session = cluster ? getSession(cluster) : await openSession(readConnectOptions(options));
  try {
    return await work({ ...session, warn: (message) => warnings.push(message) });
  } finally {
    if (!cluster) session.transport.close();
  }
}
