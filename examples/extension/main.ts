// Usage: node examples/extension/main.ts CONFIGMAP [NAMESPACE]...
import { connect } from '@perkind/core';
import { mirror } from './mirror.ts';
import { traced } from './traced.ts';

const [name = '', ...namespaces] = process.argv.slice(2);
const cluster = traced(await connect(), console.error);
for (const { namespace, action, warnings } of await mirror(cluster, name, namespaces))
  console.log(namespace, action, ...warnings);
