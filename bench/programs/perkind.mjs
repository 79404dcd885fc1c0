import { ConfigMap } from '@perkind/config-map';
import { connect } from '@perkind/core';
import { command, eachObject, namespace } from './input.mjs';

const api = (await connect()).api(ConfigMap);
if (command === 'apply') await eachObject((object) => api.ensure(object));
else {
  let count = 0;
  for await (const item of api.list({ namespace })) if (item.data) count++;
  console.log(count);
}
