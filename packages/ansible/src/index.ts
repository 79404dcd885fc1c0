// For the generator. The modules' own entry point is module.ts, which is bundled apart.
export { COLLECTION_DESCRIPTOR, COLLECTION_FOLDER, emitCollection } from './collection.ts';
export { emitLibrary, generatedIn, LIBRARY_DESCRIPTOR } from './library.ts';
export { taskWarnings } from './warnings.ts';
