import { findPrograms } from '../../packages/core/src/extensions/testing/programs.ts';

await findPrograms('1.34', true);
