import { CoreV1Api, KubeConfig, KubernetesObjectApi, PatchStrategy } from '@kubernetes/client-node';
import { command, eachObject, namespace } from './input.mjs';

const config = new KubeConfig();
config.loadFromDefault();
if (command === 'apply') {
  const api = KubernetesObjectApi.makeApiClient(config);
  await eachObject((object) => api.patch(object, undefined, undefined, 'bench', true, PatchStrategy.ServerSideApply));
} else {
  const api = config.makeApiClient(CoreV1Api);
  const limit = process.env.PAGE_SIZE && Number(process.env.PAGE_SIZE);
  let [count, token] = [0, undefined];
  do {
    const { items, metadata } = await api.listNamespacedConfigMap({ namespace, limit, _continue: token });
    count += items.filter((item) => item.data).length;
    token = metadata._continue;
  } while (token);
  console.log(count);
}
