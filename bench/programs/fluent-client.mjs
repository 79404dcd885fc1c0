import { K8s, kind } from 'kubernetes-fluent-client';
import { eachObject } from './input.mjs';

await eachObject((object) => K8s(kind.ConfigMap).Apply(object, { force: true }));
