import type { Session } from '../api/session.ts';

/**
 * Only for `toKubeConfig`, which needs the credentials that a Cluster never shows. The key is the cluster's `closed` signal,
 * which a wrapped or copied cluster shares with its original.
 */
export const sessionsByClosedSignal = new WeakMap<AbortSignal, Session>();
