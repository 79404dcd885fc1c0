import { FLAG, type OptionTable } from '../util/check-options.ts';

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
  /** A path, a list of paths, a parsed kubeconfig, or a `KubeConfig`. Default: as kubectl, then the pod's service account. */
  kubeconfig?: string | string[] | KubeConfigLike | Record<string, unknown>;
  context?: string;
  /** A cluster entry of the kubeconfig, in place of the context's. */
  cluster?: string;
  /** A user entry of the kubeconfig, in place of the context's. */
  user?: string;
  /** For objects that name none. Default: the context's, else `default`. */
  namespace?: string;
  /** The owner of the fields that are written. Default: `perkind`. */
  fieldManager?: string;
  /** The server's URL. Given alone, no kubeconfig is read, so that its credentials cannot go to another host. */
  server?: string;
  token?: string;
  username?: string;
  password?: string;
  /** Path of a PEM file. */
  certificateAuthority?: string;
  /** Path of a PEM file. */
  clientCertificate?: string;
  /** Path of a PEM file. */
  clientKey?: string;
  tlsServerName?: string;
  insecureSkipTlsVerify?: boolean;
  /** Default: the kubeconfig's `proxy-url`, then the proxy variables. Empty for no proxy. */
  proxyUrl?: string;
  impersonate?: Impersonation;
  /** The deadline of each request, in milliseconds. Default: 65,000, just past the server's own. */
  requestTimeout?: number;
  /** How often a request may be repeated after a transient fault. Default: 10. */
  retries?: number;
  /** Takes the warnings of calls that have no `warnings` in their result. Default: `process.emitWarning`, once each. */
  onWarning?: (message: string) => void;
}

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
  impersonate: true,
  proxyUrl: true,
  certificateAuthority: true,
  clientCertificate: true,
  clientKey: true,
  tlsServerName: true,
  insecureSkipTlsVerify: FLAG,
  requestTimeout: true,
  retries: true,
  onWarning: true,
};
