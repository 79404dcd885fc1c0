import { accessTo, startControlPlane } from './control-plane.ts';

export default async function setUp(project) {
  const plane = await startControlPlane();
  project.provide('access', accessTo(plane));
  return plane.stop;
}
