// A small controller: every ConfigMap labelled example.com/mirror gets a copy, which goes when the original does.
import { ConfigMap } from '@perkind/config-map';
import { connect } from '@perkind/core';

const cluster = await connect({ fieldManager: 'mirror' });
const configMaps = cluster.api(ConfigMap);
process.once('SIGTERM', () => void cluster.close());

for await (const { type, object } of configMaps.watch({ labelSelector: 'example.com/mirror' })) {
  const metadata = { name: `${object.metadata.name}-copy` };
  const { action } =
    type === 'DELETED' ? await configMaps.remove(metadata) : await configMaps.ensure({ metadata, data: object.data });
  console.log(`${metadata.name} ${action}`);
}
