import { delimiter } from 'node:path';
import { connect, type Cluster, type ConnectOptions, type Remedy } from '../../entry/client.ts';
import { ConfigError } from '../../util/errors.ts';
import { isObject, withoutUndefined, type JsonObject } from '../../util/json.ts';
import { isExemptBy } from '../../util/no-proxy.ts';
import { inTaskWords } from './advice.ts';
import { CONNECTION_PARAMETERS, OTHER_NAMES } from './option-names.ts';
import { expandPath, Options } from './parameters.ts';

const PROXY_HEADERS = ['proxy_basic_auth', 'basic_auth', 'user_agent'];

function fromEnvironment(): JsonObject {
  const names = [...Object.entries(OTHER_NAMES), ...CONNECTION_PARAMETERS.map((name) => [name, name] as const)];
  const set = names.flatMap(([variable, name]) => {
    const value = process.env[`K8S_AUTH_${variable.toUpperCase()}`];
    return value && CONNECTION_PARAMETERS.includes(name) ? [[name, value] as const] : [];
  });
  const headers = PROXY_HEADERS.map((name) => [name, process.env[`K8S_AUTH_PROXY_HEADERS_${name.toUpperCase()}`]]);
  return { proxy_headers: Object.fromEntries(headers) as JsonObject, ...Object.fromEntries(set) };
}

/** With the login of `proxy_headers` in it. */
function readProxyUrl(proxy: string | undefined, headers: Options | undefined): string | undefined {
  if (headers?.text('basic_auth'))
    throw new ConfigError('proxy_headers.basic_auth is not supported: a proxy takes its login from proxy_basic_auth');
  const login = headers?.text('proxy_basic_auth');
  if (!proxy || !login) return proxy;
  const [user = '', ...password] = login.split(':').map(encodeURIComponent);
  return proxy.replace(
    /^(\w+:\/\/)?(?:[^/]*@)?/,
    (_, scheme = 'http://') => `${scheme}${user}:${password.join('%3A')}@`,
  );
}

/** Connects by the task's parameters, with `K8S_AUTH_*` for those that the task leaves out. */
async function connectWith(module: string, task: Options, onWarning: (message: string) => void): Promise<Cluster> {
  const given = withoutUndefined(Object.fromEntries(CONNECTION_PARAMETERS.map((name) => [name, task.raw(name)])));
  const options = new Options({ ...fromEnvironment(), ...given });
  const headers = options.section('proxy_headers', PROXY_HEADERS);
  const kubeconfig = options.raw('kubeconfig');
  const verify = options.flag('validate_certs');
  const user = options.text('impersonate_user');
  const groups = options.texts('impersonate_groups');
  if (groups?.length && !user) throw new ConfigError('impersonate_groups needs impersonate_user');
  const settings: ConnectOptions = withoutUndefined({
    onWarning,
    wordRemedy: (remedy: Remedy) => inTaskWords(module, remedy),
    kubeconfig: isObject(kubeconfig) ? kubeconfig : options.text('kubeconfig')?.split(delimiter).map(expandPath),
    context: options.text('context'),
    server: options.text('host'),
    token: options.text('api_key'),
    username: options.text('username'),
    password: options.text('password'),
    insecureSkipTlsVerify: verify === undefined ? undefined : !verify,
    certificateAuthority: options.path('ca_cert'),
    clientCertificate: options.path('client_cert'),
    clientKey: options.path('client_key'),
    proxyUrl: readProxyUrl(options.text('proxy'), headers),
    userAgent: headers?.text('user_agent'),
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
  module: string,
  options: Options,
  given: Cluster | undefined,
  onWarning: (message: string) => void,
  work: (cluster: Cluster) => Promise<Value>,
): Promise<Value> {
  const own = given && CONNECTION_PARAMETERS.find((name) => options.has(name));
  if (own) throw new ConfigError(`Give the parameter ${own} or a cluster, not both`);
  const cluster = given ?? (await connectWith(module, options, onWarning));
  try {
    return await work(cluster);
  } finally {
    if (!given) await cluster.close();
  }
}
