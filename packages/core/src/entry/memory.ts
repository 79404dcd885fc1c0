// The part of testing.ts that its extension uses, which so makes no cycle.
export { memoryCluster } from '../memory/cluster.ts';
export type * from '../memory/types.ts';
