import { join } from 'node:path';
import { useOwnCluster } from '../support/cluster.ts';
import { ROOT } from '../support/files.ts';
import { testExamples } from './examples.ts';

testExamples(useOwnCluster(), join(ROOT, 'examples'));
