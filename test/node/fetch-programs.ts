import { findPrograms } from '../../packages/core/src/extensions/testing/programs.ts';
import { installNewestAnsible } from '../support/conda-forge.ts';

await findPrograms('1.34', true);
await installNewestAnsible();
