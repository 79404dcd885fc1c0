import { binariesFor } from '../control-plane/binaries.ts';
import { startControlPlane } from '../control-plane/index.ts';

export default async function setUp(project) {
  // Two workers must not install one version at once. If it cannot be had, the tests that need it say so.
  await Promise.allSettled(['1.21', '1.31'].map(async (version) => binariesFor(version)));
  const { restartApiServer, stop, [Symbol.asyncDispose]: dispose, ...access } = await startControlPlane();
  project.provide('access', access);
  return stop;
}
