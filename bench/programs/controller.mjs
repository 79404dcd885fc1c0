// Takes: converge NAMESPACE COUNT, which ends once each object has had a pass; or churn NAMESPACE COUNT, which samples the heap.
import { ConfigMap } from '@perkind/config-map';
import { connect } from '@perkind/core';
import { control } from '@perkind/core/controller';
import { Secret } from '@perkind/secret';
import { Deployment } from '@perkind/deployment';
import { WebApp } from '../../test/formats/release-2/examples/operator/generated/kinds/example-com-web-app/v1/index.js';
import { heapMegabytes } from './heap.mjs';

const [command, namespace, count] = process.argv.slice(2);
const cluster = await connect({ namespace });
const stop = new AbortController();
const done = new Set();

async function converge({ metadata: { name }, spec: { image } }, context) {
  const labels = { app: name };
  const containers = [{ name: 'web', image, resources: { limits: { cpu: 0.5 } } }];
  await context.ensure(ConfigMap, { metadata: { name }, data: { image } });
  await context.ensure(Secret, { metadata: { name }, stringData: { password: name } });
  await context.ensure(Deployment, {
    metadata: { name },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
  });
  await context.setStatus({ conditions: [{ type: 'Ready', status: 'True', reason: 'Done' }] });
  if (done.add(name).size === Number(count)) stop.abort();
}

let passes = 0;
/** Each pass makes a write outside its context, whose event gives the next. */
async function churn({ metadata: { name } }) {
  if (++passes % (count / 5) === 0) console.log(heapMegabytes());
  if (passes === Number(count)) stop.abort();
  await cluster.api(ConfigMap).patch({ name }, { data: { pass: String(passes) } }, { type: 'merge' });
}

const shared = { concurrency: 16, signal: stop.signal };
const finalizer = { name: 'example.com/bench', cleanUp() {} };
if (command === 'churn') await control(cluster, ConfigMap, { ...shared, reconcile: churn });
else
  await control(cluster, WebApp, { ...shared, owns: [ConfigMap, Secret, Deployment], finalizer, reconcile: converge });
