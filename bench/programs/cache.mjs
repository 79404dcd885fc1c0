// Takes: perkind|client-node NAMESPACE. Caches the Deployments, and prints their count, its CPU seconds and its heap.
import { heapMegabytes } from './heap.mjs';

const [library, namespace] = process.argv.slice(2);

async function withPerkind() {
  const [{ connect }, { cache }, { Deployment }] = await Promise.all(
    ['core', 'core/controller', 'deployment'].map((name) => import(`@perkind/${name}`)),
  );
  const deployments = await cache(await connect(), Deployment, { namespace });
  return () => deployments.size;
}

async function withClientNode() {
  const { AppsV1Api, KubeConfig, makeInformer } = await import('@kubernetes/client-node');
  const config = new KubeConfig();
  config.loadFromDefault();
  const list = () => config.makeApiClient(AppsV1Api).listNamespacedDeployment({ namespace });
  const informer = makeInformer(config, `/apis/apps/v1/namespaces/${namespace}/deployments`, list);
  await informer.start();
  return () => informer.list().length;
}

const size = await (library === 'perkind' ? withPerkind() : withClientNode());
const { user, system } = process.cpuUsage();
const megabytes = heapMegabytes();
console.log(size(), (user + system) / 1e6, megabytes);
process.exit();
