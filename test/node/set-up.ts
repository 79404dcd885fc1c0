import { accessTo } from '../support/control-plane.ts';
import { startNode } from './start-node.ts';

export default async function setUp(project) {
  const { PERKIND_NO_NODE: reason, PERKIND_NODE_FOLDER: folder } = process.env;
  if (!folder)
    return console.warn(`The tests on a real node are skipped: ${reason ?? 'run them with ./dev test-node'}`);
  const plane = await startNode();
  project.provide('access', accessTo(plane));
  return plane.stop;
}
