import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startProxy, WITHOUT_V5 } from './proxy.ts';

/** A proxy in front of a test's server, with no faults at the start of each test, and connections through it. */
export function useProxy(harness) {
  const proxy = {
    connect: (options = {}) =>
      harness.connect({ kubeconfig: undefined, server: proxy.url, token: harness.access.token, ...options }),
    connectWithoutV5: () => proxy.connect({ userAgent: WITHOUT_V5 }),
  };
  beforeAll(async () => void Object.assign(proxy, await startProxy(harness.access)));
  beforeEach(() => void proxy.reset());
  afterAll(() => proxy.close());
  return proxy;
}
