import { startControlPlane } from './control-plane.ts';

export default async function setUp(project) {
  const { run, restartApiServer, stop, [Symbol.asyncDispose]: dispose, ...access } = await startControlPlane();
  project.provide('access', access);
  return stop;
}
