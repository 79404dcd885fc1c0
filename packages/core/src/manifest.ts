// For tools that read and write manifests, and say where in a file something is, as the command line does.
export { describeFailure, extractObjects, readTarget, sourceLocation } from './manifest/objects.ts';
export { readDocuments, readSource } from './manifest/read.ts';
export { validateManifest } from './manifest/validate.ts';
export { toYaml } from './manifest/yaml.ts';
export { describeTarget } from './util/text.ts';
