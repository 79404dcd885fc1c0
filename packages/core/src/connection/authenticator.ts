import type { ConnectOptions } from './options.ts';

/** What a request needs to say who it is from. client-node's authenticators fill in this shape. */
export interface Credential {
  headers: Record<string, string | string[]>;
  cert?: string | Buffer;
  key?: string | Buffer;
  auth?: string;
}

export type Authenticator = (credential: Credential, signal: AbortSignal) => Promise<void> | void;

export interface LoginOptions extends Pick<ConnectOptions, 'requestTimeout' | 'onPluginStderr' | 'wordRemedy'> {
  /** `requestTimeout`, or its default. */
  timeout: number;
  closed: AbortSignal;
}
