import { connect } from '@perkind/core';
import { copyFrom, copyTo, exec } from '@perkind/core/ops';

const [work, ...args] = process.argv.slice(2);
const [cluster, box] = [await connect(), { name: 'box' }];
if (work === 'to') await copyTo(cluster, box, ...args);
if (work === 'from') await copyFrom(cluster, box, ...args);
if (work === 'exec')
  for (let count = 0; count < 50; count++) process.stdout.write((await exec(cluster, box, ['echo', 'ok'])).stdout);
