/**
 * For tools that read and write manifests, and say where in a file something is, as the command line does.
 *
 * Not meant for users: it serves perkind's own packages. What it exports keeps working, and nothing is added.
 * @module
 */
export { appendHashes } from './client/append-hashes.ts';
export type { Document } from './manifest/documents.ts';
export { collectObjects } from './manifest/collect.ts';
export { describeFailure, readTarget, sourceLocation } from './manifest/objects.ts';
export { readDocuments, scanObjects } from './manifest/read.ts';
export { validateManifest } from './manifest/validate.ts';
export { formatYaml as toYaml } from './manifest/yaml.ts';
export { describeTarget } from './util/text.ts';
