import { FLAG, type OptionTable } from '../util/check-options.ts';
import type { Remedy } from '../util/remedy.ts';

/** The parts of @kubernetes/client-node's `KubeConfig` that are used, so that its types need not be loaded. */
export interface KubeConfigLike {
  getCurrentContext(): string;
  getContextObject(name: string): { namespace?: string } | null;
  getCurrentCluster(): { server: string } | null;
  applyToHTTPSOptions(options: object): Promise<void>;
}

export interface Impersonation {
  user: string;
  uid?: string;
  groups?: string[];
  extra?: Record<string, string[]>;
}

export interface ConnectOptions {
  /**
   * A path, a list of paths, a parsed kubeconfig, or client-node's `KubeConfig`.
   * @default the files in `KUBECONFIG`, else `~/.kube/config`, else the pod's service account
   * @example ['base.yaml', 'staging.yaml']
   */
  kubeconfig?: string | string[] | KubeConfigLike | Record<string, unknown>;
  /**
   * A context of the kubeconfig.
   * @default its `current-context`
   * @example 'staging'
   */
  context?: string;
  /**
   * A cluster entry of the kubeconfig.
   * @default the context's
   * @example 'eu-west'
   */
  cluster?: string;
  /**
   * A user entry of the kubeconfig.
   * @default the context's
   * @example 'deployer'
   */
  user?: string;
  /**
   * For objects that name none.
   * @default the context's, else the pod's, else 'default'
   * @example 'shop'
   */
  namespace?: string;
  /**
   * The owner of the fields that are written.
   * @default 'perkind'
   * @example 'shop-deploy'
   */
  fieldManager?: string;
  /**
   * The server's URL. Given alone, no kubeconfig is read, so that its credentials cannot go to another host.
   * @default the cluster entry's
   * @example 'https://127.0.0.1:6443'
   */
  server?: string;
  /**
   * A bearer token.
   * @default the user entry's credentials, all of which it replaces
   * @example process.env.DEPLOY_TOKEN
   */
  token?: string;
  /**
   * For basic authentication, with `password`.
   * @default the user entry's credentials, all of which it replaces
   * @example 'admin'
   */
  username?: string;
  /**
   * Goes with `username`.
   * @default ''
   * @example process.env.DEPLOY_PASSWORD
   */
  password?: string;
  /**
   * Path of a PEM file with the certificates to trust.
   * @default the cluster entry's, else the system's
   * @example '/etc/kubernetes/ca.crt'
   */
  certificateAuthority?: string;
  /**
   * Path of a PEM file.
   * @default the user entry's credentials, all of which it replaces
   * @example 'certs/deployer.crt'
   */
  clientCertificate?: string;
  /**
   * Path of a PEM file with the key of `clientCertificate`.
   * @default none
   * @example 'certs/deployer.key'
   */
  clientKey?: string;
  /**
   * The name to expect in the server's certificate.
   * @default the cluster entry's, else the server's host
   * @example 'kubernetes.default'
   */
  tlsServerName?: string;
  /**
   * Accepts any certificate, so that anyone on the way can read the credentials.
   * @default the cluster entry's, else false
   */
  insecureSkipTlsVerify?: boolean;
  /**
   * An HTTP, HTTPS or SOCKS5 proxy. Empty for none.
   * @default the cluster entry's `proxy-url`, else `HTTPS_PROXY` or `HTTP_PROXY` unless `NO_PROXY` exempts the server
   * @example 'socks5://127.0.0.1:1080'
   */
  proxyUrl?: string;
  /**
   * Whom to act as.
   * @default the user entry's `as`, `as-uid`, `as-groups` and `as-user-extra`
   * @example { user: 'jane', groups: ['developers'] }
   */
  impersonate?: Impersonation;
  /**
   * The deadline of each request, in milliseconds. The default is just past the server's own.
   * @default 65_000
   * @example 10_000
   */
  requestTimeout?: number;
  /**
   * How often a request may be repeated after a transient fault.
   * @default 10
   * @example 0
   */
  retries?: number;
  /**
   * How many requests are under way at once. Others wait their turn, before their deadline starts. Watches and logs
   * have connections of their own, and are not counted.
   * @default 64
   * @example 8
   */
  maxConnections?: number;
  /**
   * Added to the User-Agent header, after perkind's own name and version.
   * @default none
   * @example 'my-operator/1.2.0'
   */
  userAgent?: string;
  /**
   * Takes what a credential plugin prints on stderr, as it comes. The plugin then gets no terminal.
   * @default writes to `process.stderr`
   * @example (text) => logger.info(text)
   */
  onPluginStderr?: (text: string) => void;
  /**
   * Takes the warnings of calls that have no `warnings` in their result.
   * @default `process.emitWarning`, once for each message
   * @example (message) => logger.warn(message)
   */
  onWarning?: (message: string) => void;
  /**
   * For a program with flags or settings of its own: the advice in errors and warnings, as an order in lower case.
   * @default the library's words, such as "add `recreate: true`", which also stand where it gives undefined
   * @example (remedy) => (remedy.action === 'set' && remedy.option === 'recreate' ? 'add --replace' : undefined)
   */
  wordRemedy?: (remedy: Remedy) => string | undefined;
}

const IMPERSONATION: OptionTable<Impersonation> = { user: 'text', uid: true, groups: true, extra: true };

export const CONNECT_OPTIONS: OptionTable<ConnectOptions> = {
  kubeconfig: true,
  context: true,
  cluster: true,
  user: true,
  namespace: true,
  fieldManager: true,
  server: true,
  token: true,
  username: true,
  password: true,
  impersonate: { options: IMPERSONATION },
  proxyUrl: true,
  certificateAuthority: true,
  clientCertificate: true,
  clientKey: true,
  tlsServerName: true,
  insecureSkipTlsVerify: FLAG,
  requestTimeout: true,
  retries: true,
  maxConnections: true,
  userAgent: 'text',
  onPluginStderr: true,
  onWarning: true,
  wordRemedy: true,
};
